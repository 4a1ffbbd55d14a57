#include "matchers/python/Layout.h"

#include "matchers/python/Python.h"

#include "llvm/ADT/StringSwitch.h"

namespace seamscan::python {
namespace {

llvm::StringRef withoutAsync(llvm::StringRef Code) {
  Code.consume_front("async ");
  return Code;
}

struct Block {
  uint32_t Indent = 0;
  bool IsMatch = false;
  /// The block's last line, and the first line of that line's statement.
  Head Previous = Head::Simple;
  Head Statement = Head::Simple;

  bool admits(Head H) const {
    if (IsMatch || H == Head::Case)
      return IsMatch && H == Head::Case;
    bool Goes = Previous != Head::Else && Previous != Head::Finally;
    switch (H) {
    case Head::Elif:
      return Goes && Statement == Head::If;
    case Head::Else:
      return Goes && (Statement == Head::If || Statement == Head::Loop ||
                      Statement == Head::Try);
    case Head::Except:
      return Goes && Statement == Head::Try;
    case Head::Finally:
      return Previous != Head::Finally && Statement == Head::Try;
    default:
      return true;
    }
  }

  void add(Head H) {
    Previous = H;
    if (!isClause(H))
      Statement = H;
  }
};

class Writer {
public:
  Writer(const Lines &Split, bool IsCell) : Split(Split), IsCell(IsCell) {
    size_t Size = Split.Text.Code.size() + 8 * Split.All.size();
    Out.Text.Code.reserve(Size);
    Out.Text.Origins.reserve(Size);
    Out.Written.reserve(Split.All.size());
  }

  llvm::Expected<Layout> run() &&;

private:
  void enterBlock(const Line &L, const Line *Next);
  Head write(const Line &L, const Line *Next);
  Head writeStub(const Line &L, Head H);
  void writeHole(ir::Range For);
  void openBlock(const Line &L, Head H, const Line *Next);

  const Lines &Split;
  bool IsCell;
  Layout Out;
  std::vector<Block> Blocks{1};
};

/// A line at no open block's indentation joins the next deeper block.
void Writer::enterBlock(const Line &L, const Line *Next) {
  uint32_t Indent = L.Indent;
  // Stray text at the margin does not end the function around it.
  if (!L.Fault.empty() && Next && Next->Indent > Indent &&
      headOf(Split.Text.text(L.Code), false) == Head::Simple)
    Indent = Next->Indent;
  while (Blocks.size() > 1 && Blocks[Blocks.size() - 2].Indent >= Indent)
    Blocks.pop_back();
  if (Indent != Blocks.back().Indent && L.Fault.empty())
    Out.Damages.push_back({L.Source, "unexpected indentation"});
}

void Writer::writeHole(ir::Range For) {
  Out.Stubs.push_back(Out.Text.Code.size());
  Out.Text.put("00", For);
}

/// Returns how the stub starts. Unless it is a decorator, it opens a block.
Head Writer::writeStub(const Line &L, Head H) {
  ir::Range End{L.Source.End - 1, L.Source.End};
  if (Blocks.back().IsMatch) {
    Out.Text.put("case _:", L.Source);
    return Head::Case;
  }
  if (H == Head::Decorator) {
    Out.Text.put('@', L.Source.Begin);
    writeHole(L.Source);
    return H;
  }
  if (H != Head::Def && H != Head::Class) {
    Out.Text.put("if ", L.Source);
    writeHole(L.Source);
    Out.Text.put(":", End);
    return Head::If;
  }
  llvm::StringRef Code = Split.Text.text(L.Code);
  llvm::StringRef Name = firstWord(withoutAsync(Code).split(' ').second);
  Out.Text.put(H == Head::Def ? "def " : "class ", L.Source);
  // Lowering reads the name from the file, even if it is a keyword there.
  uint32_t NameAt = Name.empty() ? 0 : Name.data() - Split.Text.Code.data();
  Out.Text.put(
      "xx", Name.empty()
                ? ir::Range{L.Source.Begin, L.Source.Begin + 1}
                : Split.Text.origin(
                      {NameAt, NameAt + static_cast<uint32_t>(Name.size())}));
  Out.Text.put(H == Head::Def ? "():" : ":", End);
  return H;
}

/// Returns how the written line starts.
Head Writer::write(const Line &L, const Line *Next) {
  std::string_view Code = Split.Text.text(L.Code);
  Head H = headOf(Code, Blocks.back().IsMatch);
  bool Sound = L.Fault.empty() && Blocks.back().admits(H);
  if (H == Head::Decorator) {
    Head After = Next ? headOf(Split.Text.text(Next->Code), false) : H;
    bool Decorates = Next && Next->Indent == L.Indent &&
                     (After == Head::Def || After == Head::Class || After == H);
    if (!Decorates) {
      Sound = false;
      H = Head::Simple;
    }
  }
  if (Sound) {
    Out.Text.copy(Split.Text, L.Code);
    if (needsSemicolon(Code))
      Out.Text.put(';', L.Source.End - 1);
    if (Code.back() != ':')
      return H;
  } else {
    Out.Damages.push_back({L.Source, SyntaxError});
    if (H == Head::Simple && !Blocks.back().IsMatch) {
      writeHole(L.Source);
      return H;
    }
    H = writeStub(L, H);
  }
  if (H != Head::Decorator)
    openBlock(L, H, Next);
  return H;
}

/// After a line that opens a block: enters the block, or makes one up.
void Writer::openBlock(const Line &L, Head H, const Line *Next) {
  if (Next && Next->Indent > std::max(L.Indent, Blocks.back().Indent))
    return Blocks.push_back({Next->Indent, H == Head::Match});
  bool Reported =
      !Out.Damages.empty() && Out.Damages.back().Source.Begin == L.Source.Begin;
  if (!IsCell && !Reported)
    Out.Damages.push_back({L.Source, "expected an indented block"});
  if (H != Head::Match)
    Out.Text.put("pass", {L.Source.End - 1, L.Source.End});
}

llvm::Expected<Layout> Writer::run() && {
  if (IsCell && !Split.All.empty())
    Blocks[0].Indent = Split.All[0].Indent;
  auto IsCode = [](const Line &L) { return L.Fault != MergeMarker; };
  for (auto L = Split.All.begin(), End = Split.All.end(); L != End; ++L) {
    if (!IsCode(*L)) {
      Out.Damages.push_back({L->Source, MergeMarker});
      continue;
    }
    auto Found = std::find_if(L + 1, End, IsCode);
    const Line *Next = Found == End ? nullptr : &*Found;
    enterBlock(*L, Next);
    size_t Depth = Blocks.size() - 1;
    if (Depth > MaxNesting)
      return llvm::createStringError(
          "blocks are nested deeper than the limit of %u", MaxNesting);
    for (size_t Level = 0; Level < Depth; ++Level)
      Out.Text.put(' ', L->Source.Begin);
    auto Begin = static_cast<uint32_t>(Out.Text.Code.size());
    Head H = write(*L, Next);
    Out.Written.push_back(
        {.Code = {Begin, static_cast<uint32_t>(Out.Text.Code.size())},
         .Depth = static_cast<uint32_t>(Depth),
         .Starts = H,
         .Opens = Out.Text.Code.back() == ':'});
    Blocks[Depth].add(H);
    Out.Text.put('\n', L->Source.End - 1);
  }
  return std::move(Out);
}

} // namespace

llvm::Expected<Layout> layOut(const Lines &Split, bool IsCell) {
  return Writer(Split, IsCell).run();
}

Head headOf(std::string_view Code, bool InMatch) {
  if (Code.starts_with('@'))
    return Head::Decorator;
  // `match` and `case` are names too.
  bool Opens = Code.ends_with(':');
  return llvm::StringSwitch<Head>(firstWord(withoutAsync(Code)))
      .Case("def", Head::Def)
      .Case("class", Head::Class)
      .Case("if", Head::If)
      .Case("elif", Head::Elif)
      .Case("else", Head::Else)
      .Cases({"for", "while"}, Head::Loop)
      .Case("with", Head::With)
      .Case("try", Head::Try)
      .Case("except", Head::Except)
      .Case("finally", Head::Finally)
      .Case("match", Opens ? Head::Match : Head::Simple)
      .Case("case", Opens || InMatch ? Head::Case : Head::Simple)
      .Default(Head::Simple);
}

bool needsSemicolon(std::string_view Code) {
  return !Code.starts_with('@') &&
         !llvm::StringRef(")]}\":;").contains(Code.back());
}

} // namespace seamscan::python
