#include "lib/source/Source.h"

#include "lib/source/Notebook.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cerrno>
#include <iconv.h>
#include <optional>

namespace seamscan::source {
namespace {

using namespace std::string_view_literals;

struct ByteOrderMark {
  std::string_view Bytes;
  /// Empty for UTF-8.
  std::string_view Coding;
};

// UTF-32's little-endian mark starts with UTF-16's, so it comes first.
constexpr ByteOrderMark Marks[] = {
    {"\xEF\xBB\xBF", ""},           {"\xFF\xFE\0\0"sv, "UTF-32LE"},
    {"\0\0\xFE\xFF"sv, "UTF-32BE"}, {"\xFF\xFE", "UTF-16LE"},
    {"\xFE\xFF", "UTF-16BE"},
};

llvm::Error tooLarge(size_t Limit) {
  return llvm::createStringError("larger than the limit of %zu MiB",
                                 Limit >> 20);
}

/// `# -*- coding: latin-1 -*-`, by the rules of PEP 263.
llvm::StringRef declaredCoding(llvm::StringRef Bytes) {
  for (int Number = 1; Number <= 2; ++Number) {
    llvm::StringRef Line = Bytes.substr(0, Bytes.find_first_of("\r\n"));
    Bytes = Bytes.drop_front(Line.size());
    Bytes.consume_front("\r");
    Bytes.consume_front("\n");
    Line = Line.ltrim(" \t\f");
    if (!Line.empty() && Line.front() != '#')
      break;
    while (!(Line = Line.split("coding").second).empty()) {
      if (!Line.consume_front(":") && !Line.consume_front("="))
        continue;
      llvm::StringRef Name = Line.ltrim(" \t").take_while([](char C) {
        return llvm::isAlnum(C) || C == '-' || C == '_' || C == '.';
      });
      if (!Name.empty())
        return Name;
    }
  }
  return {};
}

/// Python's name for a coding as iconv spells it. Empty for UTF-8.
std::string iconvName(llvm::StringRef Declared) {
  std::string Name = Declared.lower();
  llvm::replace(Name, '_', '-');
  llvm::StringRef Rest = Name;
  // Emacs appends the kind of line end, as in `utf-8-unix`.
  if (Rest.starts_with("utf-8") || Rest == "utf8" || Rest == "u8" ||
      Rest == "utf")
    return {};
  if (Rest.starts_with("latin-1-") || Rest.starts_with("iso-8859-1-") ||
      Rest.starts_with("iso-latin-1") || Rest == "latin")
    return "latin1";
  if (Rest.consume_front("latin-"))
    return "latin" + Rest.str();
  return Rest == "mac-roman" ? "macintosh" : Name;
}

/// Nothing if iconv does not know the coding.
std::optional<std::string> convert(std::string_view Bytes,
                                   const std::string &Coding) {
  iconv_t Converter = iconv_open("UTF-8", Coding.c_str());
  if (reinterpret_cast<intptr_t>(Converter) == -1)
    return std::nullopt;
  llvm::scope_exit Close([&] { iconv_close(Converter); });
  size_t Unit = Coding.starts_with("UTF-32")   ? 4
                : Coding.starts_with("UTF-16") ? 2
                                               : 1;
  std::string Text;
  // iconv does not write to its input, despite its signature.
  char *In = const_cast<char *>(Bytes.data());
  for (size_t Left = Bytes.size(); Left > 0;) {
    char Chunk[4096];
    char *Out = Chunk;
    size_t Room = sizeof Chunk;
    bool Invalid =
        iconv(Converter, &In, &Left, &Out, &Room) == SIZE_MAX && errno != E2BIG;
    Text.append(Chunk, Out);
    if (Invalid) {
      Text += '?';
      In += std::min(Unit, Left);
      Left -= std::min(Unit, Left);
    }
  }
  return Text;
}

void clean(std::string &Text) {
  const auto *Bytes = reinterpret_cast<const llvm::UTF8 *>(Text.data());
  for (size_t I = 0, Size = Text.size(); I < Size; ++I) {
    if (Bytes[I] > '\r' && Bytes[I] < 0x80)
      continue;
    if (Bytes[I] == '\r' && Bytes[I + 1] != '\n')
      Text[I] = '\n';
    else if (Bytes[I] == 0 ||
             !llvm::isLegalUTF8Sequence(Bytes + I, Bytes + Size))
      Text[I] = '?';
    else
      I += llvm::getNumBytesForUTF8(Bytes[I]) - 1;
  }
}

} // namespace

Format formatOf(std::string_view Path) {
  if (Path.ends_with(".ipynb"))
    return Format::Notebook;
  if (Path.ends_with(".py") || Path.ends_with(".pyi") || Path.ends_with(".pyw"))
    return Format::Python;
  return Format::Plain;
}

llvm::Expected<Source> decode(std::string_view Bytes, Format F) {
  size_t Limit = F == Format::Notebook ? MaxFileBytes : MaxTextBytes;
  if (Bytes.size() > Limit)
    return tooLarge(Limit);

  Source Result;
  std::string Coding;
  const ByteOrderMark *Mark = llvm::find_if(
      Marks, [&](const auto &M) { return Bytes.starts_with(M.Bytes); });
  if (Mark != std::end(Marks)) {
    Result.MarkBytes = Mark->Bytes.size();
    Bytes.remove_prefix(Result.MarkBytes);
    Coding = Mark->Coding;
  } else if (F == Format::Python) {
    Coding = iconvName(declaredCoding(Bytes));
  }
  Result.Converted = !Coding.empty();
  std::optional<std::string> Text =
      Result.Converted ? convert(Bytes, Coding) : std::string(Bytes);
  if (!Text)
    return llvm::createStringError("declares the unknown coding `%.40s`",
                                   Coding.c_str());
  // As git does, judge by the start: a stray NUL further on may be in a string.
  if (std::string_view(*Text).substr(0, 8000).find('\0') != std::string::npos)
    return llvm::createStringError("not a text file");

  if (F == Format::Notebook) {
    if (llvm::Error Failure = joinCells(*Text, clean).moveInto(Result))
      return Failure;
  } else {
    Result.Text = std::move(*Text);
    clean(Result.Text);
  }
  if (Result.Text.size() > MaxTextBytes)
    return tooLarge(MaxTextBytes);
  return Result;
}

llvm::Expected<Source> read(const std::string &Path) {
  llvm::sys::fs::file_status Status;
  if (std::error_code Failure = llvm::sys::fs::status(Path, Status))
    return llvm::errorCodeToError(Failure);
  // Opening a pipe would wait for a writer.
  if (!llvm::sys::fs::is_regular_file(Status))
    return llvm::createStringError("not a regular file");
  Format F = formatOf(Path);
  size_t Limit = F == Format::Notebook ? MaxFileBytes : MaxTextBytes;
  if (Status.getSize() > Limit)
    return tooLarge(Limit);
  // Not mapped, since an editor may cut the file short meanwhile.
  auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/true,
                                            /*IsVolatile=*/true);
  if (!Buffer)
    return llvm::errorCodeToError(Buffer.getError());
  return decode((*Buffer)->getBuffer(), F);
}

std::vector<std::string_view> lines(std::string_view Text) {
  std::vector<std::string_view> Lines;
  for (llvm::StringRef Rest = Text; !Rest.empty();) {
    auto [Line, After] = Rest.split('\n');
    Line.consume_back("\r");
    Lines.emplace_back(Line);
    Rest = After;
  }
  return Lines;
}

} // namespace seamscan::source
