// A project in memory, for screening seams without files or an engine.

#pragma once

#include "gates/Grounds.h"

#include <gtest/gtest.h>

namespace seamscan::gates {

template <typename T> T must(llvm::Expected<T> Result) {
  if (Result)
    return std::move(*Result);
  ADD_FAILURE() << toString(Result.takeError());
  return {};
}

struct Project {
  Grounds Known{.Root = "/src/app"};
  std::vector<FunctionPlace> Functions;
  std::vector<Seam> Seams;
  std::vector<Hazard> Hazards;
  Screening Result;

  /// Each function spans ten lines, and the first starts on line 10.
  FunctionPlace function(const std::string &Path, const std::string &Name) {
    auto Line = static_cast<uint32_t>(10 * (Functions.size() + 1));
    Known.Files.push_back(Path);
    return Functions.emplace_back(Name, Place{Path, Line, 1, Line + 9, 1});
  }

  /// The seam's id is its function's name.
  Seam &seam(const std::string &Name, Pattern P = Pattern::ElementLoop,
             const std::string &Path = "sim/a.py") {
    FunctionPlace F = function(Path, Name);
    return Seams.emplace_back(Seam{.Id = Name,
                                   .Where = {Path, F.Where.Line + 1, 5},
                                   .Function = F,
                                   .Patterns = {P}});
  }

  Project &config(const std::string &Text) {
    Known.Settings = must(parseConfig(Text, ".seamscan.yaml"));
    return *this;
  }

  /// Entries are the lines of `statements`; the first stands on line 2.
  Project &states(const std::string &Entries) {
    return config("statements:\n" + Entries);
  }

  Project &context(const std::string &Text) {
    Known.Context.emplace_back("policy.md");
    for (prose::Reading &R : prose::read(Text, "policy.md"))
      (R.Plain ? Known.Binding : Known.Leads).push_back(R);
    return *this;
  }

  Project &profile(const std::string &Bytes, bool Declared = false) {
    Profile &Run = Known.Profiles.emplace_back(must(parseProfile(Bytes)));
    Run.Path = "prof";
    Run.Representative |= Declared;
    return *this;
  }

  /// Screens every seam, and gives the one with that id, or else the first.
  Seam judged(const std::string &Id = {}) {
    std::vector<Seam> Copy = Seams;
    Result = screen(Copy, Known, Functions, Hazards);
    for (const Seam &S : Copy)
      if (Id.empty() || S.Id == Id)
        return S;
    ADD_FAILURE() << "no seam " << Id;
    return {};
  }

  std::string_view status(Gate G, const std::string &Id = {}) {
    return spelling(judged(Id).gate(G).Status);
  }
};

inline Project withSeam(Pattern P = Pattern::ElementLoop) {
  Project One;
  One.seam("cull", P);
  return One;
}

} // namespace seamscan::gates
