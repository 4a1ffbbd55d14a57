#include "lib/output/JsonWriter.h"

#include <fmt/format.h>

namespace seamscan::output {

void JsonWriter::text(std::string_view Text) {
  if (llvm::json::isUTF8(Text))
    value(llvm::StringRef(Text));
  else
    value(llvm::json::fixUTF8(Text));
}

void JsonWriter::text(llvm::StringRef Key, std::string_view Text) {
  attributeBegin(Key);
  text(Text);
  attributeEnd();
}

void JsonWriter::textOrNull(llvm::StringRef Key, std::string_view Text) {
  if (Text.empty())
    attribute(Key, nullptr);
  else
    text(Key, Text);
}

void JsonWriter::real(llvm::StringRef Key, double Value) {
  attributeBegin(Key);
  rawValue(std::isfinite(Value) ? fmt::to_string(Value) : "null");
  attributeEnd();
}

void JsonWriter::texts(llvm::StringRef Key,
                       std::span<const std::string> Texts) {
  attributeArray(Key, [&] {
    for (const std::string &Text : Texts)
      text(Text);
  });
}

void JsonWriter::place(const Place &Where) {
  if (!Where.Path.empty())
    text("path", Where.Path);
  for (auto [Key, Value] : {std::pair("line", Where.Line),
                            {"column", Where.Column},
                            {"end_line", Where.EndLine},
                            {"end_column", Where.EndColumn},
                            {"cell", Where.Cell},
                            {"cell_line", Where.CellLine}})
    if (Value != 0)
      attribute(Key, Value);
}

void JsonWriter::evidence(llvm::StringRef Key, std::span<const Evidence> All) {
  objects(Key, All, [&](const Evidence &E) {
    place(E.Where);
    text("text", E.Text);
  });
}

void writeJsonDocument(llvm::raw_ostream &To,
                       llvm::function_ref<void(JsonWriter &)> Write) {
  // Unbuffered, it would be handed one character at a time.
  To.SetBufferSize(1 << 16);
  JsonWriter Out(To);
  Out.object([&] { Write(Out); });
  To << '\n';
  To.flush();
}

std::string jsonDocument(llvm::function_ref<void(JsonWriter &)> Write) {
  std::string Document;
  llvm::raw_string_ostream Stream(Document);
  writeJsonDocument(Stream, Write);
  return Document;
}

} // namespace seamscan::output
