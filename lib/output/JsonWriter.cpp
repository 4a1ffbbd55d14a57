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

std::string jsonDocument(llvm::function_ref<void(JsonWriter &)> Write) {
  std::string Document;
  llvm::raw_string_ostream Stream(Document);
  // Unbuffered, it would append to the string one character at a time.
  Stream.SetBufferSize(1 << 16);
  JsonWriter Out(Stream);
  Out.object([&] { Write(Out); });
  Stream << '\n';
  Stream.flush();
  return Document;
}

} // namespace seamscan::output
