#include "lib/pipeline/Findings.h"

#include "lib/analysis/Program.h"
#include "lib/store/Seams.h"

#include "llvm/ADT/DenseSet.h"

namespace seamscan {
namespace {

uint64_t numberOf(analysis::Premise P) {
  return uint64_t{static_cast<uint8_t>(P.Is)} << 32 | P.Key;
}

store::Digest frameOf(const Lowered &Code) {
  store::Writer Out;
  for (auto [M, Contents] : llvm::zip_equal(Code.Modules, Code.Digests)) {
    Out.text(M.Path);
    Out.digest(M.Lang == ir::Language::Python ? store::Digest() : Contents);
  }
  return store::digestOf(Out.Bytes);
}

bool restsOnAny(std::string_view Record,
                const llvm::DenseSet<uint64_t> &Upset) {
  store::Reader Premises(store::Reader(Record).text());
  for (uint64_t Number = 0; !Premises.done() && !Premises.failed();) {
    Number += Premises.number();
    if (Upset.contains(Number))
      return true;
  }
  return false;
}

} // namespace

KeptFindings::KeptFindings(store::Cache Kept, store::Digest Key,
                           const Lowered &Code, const Engine &Linked)
    : Kept(std::move(Kept)), Key(Key), Digests(Code.Digests),
      Frame(frameOf(Code)), Records(Digests.size()) {
  if (std::optional<std::string> Entry = this->Kept.get(Key))
    load(*Entry, Linked.program());
}

void KeptFindings::load(std::string_view Entry,
                        const analysis::Program &Linked) {
  store::Reader In(Entry);
  if (In.digest() != Frame)
    return;
  llvm::DenseSet<uint64_t> Upset;
  for (const analysis::Unit &File : Linked.units()) {
    if (In.digest() != Digests[File.Id])
      for (analysis::Premise P : analysis::Program::upsetBy(File))
        Upset.insert(numberOf(P));
    Records[File.Id] = In.text();
  }
  for (std::string &Record : Records)
    if (!In.done() || (!Upset.empty() && restsOnAny(Record, Upset)))
      Record.clear();
}

bool KeptFindings::recall(const analysis::Unit &File, std::vector<Seam> &Into) {
  if (Records[File.Id].empty()) {
    IsComplete = false;
    return false;
  }
  store::Reader In(Records[File.Id]);
  In.text();
  std::vector<Seam> Seams = store::readSeams(In);
  llvm::move(Seams, std::back_inserter(Into));
  return true;
}

void KeptFindings::keep(const analysis::Unit &File, std::span<const Seam> Seams,
                        const analysis::Reads &Read) {
  store::Writer Premises, Record;
  uint64_t Last = 0;
  for (analysis::Premise P : Read.all())
    Premises.number(numberOf(P) - std::exchange(Last, numberOf(P)));
  Record.text(Premises.Bytes);
  store::writeSeams(Record, Seams);
  Records[File.Id] = std::move(Record.Bytes);
}

void KeptFindings::save() const {
  if (IsComplete)
    return;
  store::Writer Out;
  Out.digest(Frame);
  for (auto [Contents, Record] : llvm::zip_equal(Digests, Records)) {
    Out.digest(Contents);
    Out.text(Record);
  }
  if (Kept.put(Key, Out.Bytes))
    Kept.trim({&Key, 1});
}

} // namespace seamscan
