#include "lib/review/Prefill.h"

#include "lib/config/TextFile.h"
#include "lib/source/JsonText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace seamscan::review {
namespace {

namespace json = llvm::json;

/// The loop at which S stands, else the outermost of its region.
const LoopReport *loopOf(const Seam &S, std::span<const LoopReport> Loops) {
  for (const LoopReport &L : Loops)
    if (L.Where.Line >= S.Where.Line &&
        L.Where.Line <= std::max(S.Where.Line, S.Region.EndLine))
      return &L;
  return nullptr;
}

Hypothesis dependence(const LoopReport *Loop) {
  if (!Loop)
    return {false, "the seam has no loop of its own"};
  std::string Why =
      "the loop at " + citation(Loop->Where) + " is classed `" +
      Loop->Dependence + "`" +
      (Loop->Variable.empty() ? "" : ", through `" + Loop->Variable + "`");
  if (Loop->Dependence == "unknown")
    return {std::nullopt, Why};
  return {Loop->Dependence == "carried", Why};
}

Hypothesis aliasing(const Seam &S, const LoopReport *Loop) {
  if (llvm::is_contained(S.Patterns, Pattern::StatefulFfi))
    return {true, "a mutable native structure outlives each call"};
  if (Loop && Loop->Dependence == "scatter")
    return {true, "several iterations may write one place in `" +
                      Loop->Variable + "`"};
  return {false, "the analysis takes distinct array parameters not to alias, "
                 "and has not checked the callers"};
}

Hypothesis dynamicShapes(const Seam &S) {
  const std::string &Shape = S.Terms[Field::Shape].Value;
  if (llvm::is_contained(S.Patterns, Pattern::RaggedBatch) ||
      llvm::StringRef(Shape).contains("ragged"))
    return {true, "its items or results differ in size"};
  const std::string &Size = Shape.empty() ? S.Terms[Field::Size].Value : Shape;
  if (Size.empty())
    return {std::nullopt, "the source shows no shape"};
  // An axis is a number or a name: `[64,3]`, `[N,3]`.
  bool Symbolic = Shape.empty();
  for (llvm::StringRef Rest = Shape; Rest.contains('[');) {
    Rest = Rest.split('[').second;
    Symbolic |=
        Rest.split(']').first.find_first_not_of("0123456789, ") != Rest.npos;
  }
  return {Symbolic, "the contract gives " + Size};
}

llvm::ArrayRef<json::Value> listIn(const json::Value &Holder,
                                   llvm::StringRef Key) {
  const json::Object *Members = Holder.getAsObject();
  const json::Array *List = Members ? Members->getArray(Key) : nullptr;
  return List ? llvm::ArrayRef(List->data(), List->size())
              : llvm::ArrayRef<json::Value>();
}

/// Only the run that counts has `device_work`.
const json::Object *workIn(const json::Value &Case, llvm::StringRef SeamId) {
  const json::Object *Top = Case.getAsObject();
  if (!Top || Top->getString("schema") != "seamscan-case/v1" ||
      Top->getString("case") != "baseline")
    return nullptr;
  for (const json::Value &Run : listIn(Case, "runs"))
    for (const json::Value &Process : listIn(Run, "processes"))
      for (const json::Value &Entry : listIn(Process, "seams"))
        if (const json::Object *Seen = Entry.getAsObject();
            Seen && Seen->getString("id") == SeamId &&
            Seen->getObject("device_work"))
          return Seen->getObject("device_work");
  return nullptr;
}

} // namespace

Prefill hypothesise(const Seam &S, std::span<const LoopReport> Loops) {
  const LoopReport *Loop = loopOf(S, Loops);
  Prefill Offered{S.Id, S.Where.Path + ":" + S.Function.Name};
  Offered.Hypotheses[Question::TrueDependence] = dependence(Loop);
  Offered.Hypotheses[Question::Aliasing] = aliasing(S, Loop);
  Offered.Hypotheses[Question::DynamicShapes] = dynamicShapes(S);
  return Offered;
}

std::optional<Measured> readMeasured(const std::string &Folder,
                                     std::string_view SeamId) {
  std::vector<std::string> Files;
  std::error_code Fault;
  for (llvm::sys::fs::directory_iterator At(Folder + "/results", Fault), End;
       !Fault && At != End; At.increment(Fault))
    if (At->path().ends_with(".json") &&
        llvm::sys::fs::is_regular_file(At->path()))
      Files.push_back(At->path());
  // A record's name starts with the time of its run.
  llvm::sort(Files, std::greater());

  for (const std::string &File : Files) {
    std::string Text = llvm::expectedToOptional(readBytes(File)).value_or("");
    std::optional<json::Value> Case =
        llvm::expectedToOptional(parseJsonText(Text));
    const json::Object *Work = Case ? workIn(*Case, SeamId) : nullptr;
    if (!Work)
      continue;
    // A record leaves out what is zero.
    auto Time = [&](llvm::StringRef Key,
                    int64_t Calls) -> std::optional<double> {
      if (std::optional<double> Nanoseconds = Work->getNumber(Key))
        return *Nanoseconds / 1e6;
      return Calls == 0 ? std::optional(0.0) : std::nullopt;
    };
    int64_t Copies = Work->getInteger("copies").value_or(0);
    int64_t Waits = Work->getInteger("waits").value_or(0);
    return Measured{File, Copies, Waits, Time("copy_ns", Copies),
                    Time("wait_ns", Waits)};
  }
  return std::nullopt;
}

} // namespace seamscan::review
