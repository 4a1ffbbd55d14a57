#include "lib/pipeline/Baseline.h"

#include "lib/config/TextFile.h"
#include "lib/files/Paths.h"
#include "lib/source/JsonText.h"
#include "lib/store/Bytes.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"

namespace seamscan {
namespace {

constexpr llvm::StringLiteral BaselineSchema = "seamscan-baseline/v1";

constexpr std::pair<llvm::StringLiteral, std::string BaselineEntry::*>
    BaselineFields[] = {{"path", &BaselineEntry::Path},
                        {"function", &BaselineEntry::Function},
                        {"check", &BaselineEntry::Check},
                        {"id", &BaselineEntry::Id},
                        {"code", &BaselineEntry::Code}};

/// A path need not be UTF-8, and JSON must.
std::string asStored(const std::string &Text) {
  return llvm::json::isUTF8(Text) ? Text : llvm::json::fixUTF8(Text);
}

llvm::Expected<Baseline> parseBaseline(llvm::StringRef Text) {
  llvm::Expected<llvm::json::Value> File = parseJsonText(Text);
  if (!File)
    return llvm::createStringError("it is not JSON (" +
                                   llvm::toString(File.takeError()) + ")");
  const llvm::json::Object *Top = File->getAsObject();
  llvm::StringRef Schema = Top ? Top->getString("schema").value_or("") : "";
  if (Schema != BaselineSchema || !Top->getArray("findings"))
    return llvm::createStringError(Schema.empty() || Schema == BaselineSchema
                                       ? "it is no baseline"
                                       : "it is `" + Schema.str() + "`, not `" +
                                             BaselineSchema.str() + "`");
  Baseline Read;
  for (const llvm::json::Value &Item : *Top->getArray("findings")) {
    BaselineEntry &Entry = Read.emplace_back();
    for (auto [Key, Field] : BaselineFields) {
      auto Value = Item.getAsObject() ? Item.getAsObject()->getString(Key)
                                      : std::nullopt;
      if (!Value)
        return llvm::createStringError("its entry " + llvm::Twine(Read.size()) +
                                       " has no `" + Key + "`");
      Entry.*Field = *Value;
    }
  }
  return Read;
}

/// An entry a line, so that version control merges them one by one.
std::string baselineText(const Baseline &Entries) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out << "{\n  \"schema\": \"" << BaselineSchema << "\",\n  \"findings\": [";
  for (const BaselineEntry &Entry : Entries) {
    Out << (&Entry == Entries.data() ? "\n    " : ",\n    ");
    llvm::json::OStream Line(Out);
    Line.object([&] {
      for (auto [Key, Field] : BaselineFields)
        Line.attribute(Key, asStored(Entry.*Field));
    });
  }
  Out << "\n  ]\n}\n";
  return Text;
}

llvm::Expected<Baseline> baselineIn(const std::string &Path) {
  llvm::Expected<std::string> Text = readText(Path);
  return Text ? parseBaseline(*Text) : Text.takeError();
}

} // namespace

std::string hashOfCode(const ir::Module &M, const Place &Region) {
  auto StartOf = [&](uint32_t Line) {
    return Line - 1 < M.LineStarts.size() ? M.LineStarts[Line - 1] : UINT32_MAX;
  };
  uint32_t Begin = StartOf(Region.Line),
           End = StartOf(std::max(Region.Line, Region.EndLine) + 1);
  store::Writer Out;
  for (uint32_t Id = 1; Id < M.Nodes.size();) {
    ir::Node N(M, Id);
    bool Outside = N.range().End <= Begin || N.range().Begin >= End;
    Id += Outside ? N.size() : 1;
    // A block starts with its first statement, wherever that is.
    if (Outside || N.range().Begin < Begin || !N || N.is(ir::Kind::Block))
      continue;
    Out.text(ir::spelling(N.kind()));
    Out.text(ir::spelling(N.op()));
    Out.text(N.name());
  }
  return store::digestOf(Out.Bytes).hex().substr(0, 12);
}

llvm::Expected<Baseline> readBaseline(const std::string &Path) {
  llvm::Expected<Baseline> Read = baselineIn(Path);
  if (Read)
    return Read;
  return llvm::createStringError("cannot read the baseline '" + Path +
                                 "': " + llvm::toString(Read.takeError()) +
                                 "; --write-baseline makes one");
}

llvm::Error
writeBaseline(const std::string &Path, Baseline Found,
              llvm::function_ref<bool(const std::string &)> Covers) {
  uint64_t Size = 0;
  if (llvm::sys::fs::is_regular_file(Path) &&
      !llvm::sys::fs::file_size(Path, Size) && Size > 0) {
    llvm::Expected<Baseline> Old = baselineIn(Path);
    if (!Old)
      return llvm::createStringError(
          "'" + Path +
          "' is left as it is, since it cannot be read as a baseline: " +
          llvm::toString(Old.takeError()) + "; mend or delete it");
    for (BaselineEntry &Entry : *Old)
      if (!Covers(Entry.Path))
        Found.push_back(std::move(Entry));
  }
  llvm::sort(Found);
  return files::writeFile(Path, baselineText(Found));
}

std::vector<bool> matchBaseline(const Baseline &Accepted, const Baseline &Found,
                                const std::string &Root) {
  using E = BaselineEntry;
  std::vector<bool> Known(Found.size()), Taken(Accepted.size());
  auto PairBy = [&](std::initializer_list<std::string E::*> Fields,
                    bool OnlyIfGone = false) {
    auto KeyOf = [&](const E &Entry) {
      store::Writer Key;
      Key.number(Entry.Id.empty());
      for (std::string E::*Field : Fields)
        Key.text(asStored(Entry.*Field));
      return std::move(Key.Bytes);
    };
    llvm::StringMap<std::vector<size_t>> Free;
    for (size_t I = 0; I < Accepted.size(); ++I)
      if (!Taken[I] &&
          !(OnlyIfGone && files::exists(files::join(Root, Accepted[I].Path))))
        Free[KeyOf(Accepted[I])].push_back(I);
    for (size_t I = 0; I < Found.size(); ++I)
      if (auto &Same = Free[KeyOf(Found[I])]; !Known[I] && !Same.empty()) {
        Known[I] = Taken[Same.back()] = true;
        Same.pop_back();
      }
  };
  PairBy({&E::Path, &E::Function, &E::Code});
  PairBy({&E::Path, &E::Function, &E::Check});
  PairBy({&E::Path, &E::Code, &E::Check});
  if (llvm::is_contained(Known, false))
    PairBy({&E::Function, &E::Code, &E::Check}, /*OnlyIfGone=*/true);
  return Known;
}

} // namespace seamscan
