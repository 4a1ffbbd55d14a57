#include "lib/lsp/Document.h"

namespace seamscan::lsp {

std::optional<std::string> pathOfUri(llvm::StringRef Uri) {
  if (!Uri.consume_front_insensitive("file:"))
    return std::nullopt;
  if (Uri.consume_front("//"))
    Uri.consume_front("localhost");
  std::string Path;
  for (size_t I = 0; I < Uri.size(); ++I) {
    bool IsEscape = Uri[I] == '%' && I + 2 < Uri.size() &&
                    llvm::isHexDigit(Uri[I + 1]) &&
                    llvm::isHexDigit(Uri[I + 2]);
    Path +=
        IsEscape
            ? static_cast<char>(llvm::hexFromNibbles(Uri[I + 1], Uri[I + 2]))
            : Uri[I];
    I += IsEscape ? 2 : 0;
  }
  if (!Path.starts_with('/') || Path.find('\0') != std::string::npos)
    return std::nullopt;
  return Path;
}

std::string uriOfPath(std::string_view Path) {
  return "file://" + source::percentEncoded(Path);
}

std::vector<std::string_view> protocolLines(std::string_view Text) {
  std::vector<std::string_view> Lines;
  for (size_t End = 0;
       (End = llvm::StringRef(Text).find_first_of("\r\n")) < Text.size();) {
    Lines.push_back(Text.substr(0, End));
    Text.remove_prefix(End + (Text.substr(End).starts_with("\r\n") ? 2 : 1));
  }
  Lines.push_back(Text);
  return Lines;
}

void Document::change(const json::Value &Change, source::Unit Counts) {
  std::optional<llvm::StringRef> New = at(Change, {"text"}).getAsString();
  if (!New)
    return;
  if (at(Change, {"range"}).getAsNull()) {
    Text = *New;
    return;
  }
  std::vector<std::string_view> Lines = protocolLines(Text);
  auto OffsetOf = [&](llvm::StringRef End) -> std::optional<size_t> {
    auto Line = at(Change, {"range", End, "line"}).getAsUINT64(),
         Units = at(Change, {"range", End, "character"}).getAsUINT64();
    if (!Line || !Units)
      return std::nullopt;
    if (*Line >= Lines.size())
      return Text.size();
    return Lines[*Line].data() - Text.data() +
           source::bytesFor(Lines[*Line], *Units, Counts);
  };
  std::optional<size_t> Begin = OffsetOf("start"), End = OffsetOf("end");
  if (Begin && End && *Begin <= *End)
    Text.replace(*Begin, *End - *Begin, *New);
}

} // namespace seamscan::lsp
