#include "lib/hazards/Checks.h"

#include "lib/engine/Places.h"
#include "lib/ir/Print.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::hazards {

Evidence noteAt(Site Where, std::string Text) {
  return {placeOf(Where.At), std::move(Text)};
}

std::string quoted(ir::Node Expression) {
  return "`" + ir::printExpression(Expression) + "`";
}

std::string kernelName(const Launch &L) {
  if (L.Kernel)
    return "`" + L.Kernel->name() + "`";
  return quoted(L.Where.At[L.Where.At.is(ir::Kind::Launch) ? 0 : 1]);
}

std::vector<Evidence> callersOf(const Launch &L) {
  std::vector<Evidence> Notes;
  for (const Site &Call : llvm::reverse(L.Path))
    Notes.push_back(noteAt(Call, "with the arguments of this call"));
  return Notes;
}

void Findings::add(HazardCheck Check, Site Where,
                   const analysis::Function *Kernel, Confidence Sure,
                   std::string Message, std::vector<Evidence> Notes) {
  if (Where.In->has(ir::flag::Damaged))
    return;
  auto [At, IsNew] = Indices.try_emplace(
      {Where.At.key(), static_cast<unsigned>(Check)}, All.size());
  if (IsNew)
    All.push_back({Check, placeOf(Where.At), placeOf(*Where.In)});
  Hazard &H = All[At->second];
  if (IsNew || Sure > H.Sure) {
    H.Sure = Sure;
    H.Message = std::move(Message);
    H.Notes = std::move(Notes);
  }
  if (Kernel && !llvm::is_contained(H.Kernels, placeOf(Kernel->Def)))
    H.Kernels.push_back(placeOf(Kernel->Def));
}

std::vector<Hazard> Findings::take() && {
  llvm::sort(All, [](const Hazard &A, const Hazard &B) {
    return std::tie(A.Where.Path, A.Where.Line, A.Where.Column, A.Check,
                    A.Message) < std::tie(B.Where.Path, B.Where.Line,
                                          B.Where.Column, B.Check, B.Message);
  });
  return std::move(All);
}

} // namespace seamscan::hazards
