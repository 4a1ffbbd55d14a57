#include "lib/config/TextFile.h"
#include "test/unit/gates/Project.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::gates {
namespace {

/// How a binding document with this text is read.
std::string outcome(const std::string &Text) {
  Seam S = withSeam().context(must(decodeText(Text))).judged();
  return S.gate(Gate::A).Status == GateStatus::Fired   ? "A"
         : S.gate(Gate::E).Status == GateStatus::Fired ? "E"
         : S.Standing == State::AwaitingAuthorization  ? "permitted"
                                                       : "open";
}

/// Pairs of the expected outcome and the text.
std::vector<std::pair<std::string, std::string>> policies() {
  std::string File = must(readText(SEAMSCAN_INPUTS "/policies.txt"));
  std::vector<std::pair<std::string, std::string>> Found;
  for (llvm::StringRef Entry : llvm::drop_begin(llvm::split(File, "\n%% ")))
    Found.emplace_back(Entry.split('\n'));
  return Found;
}

TEST(Prose, ReadsMostPoliciesAndNoneWrongly) {
  size_t Stated = 0, Read = 0;
  for (const auto &[Expected, Text] : policies()) {
    std::string Got = outcome(Text);
    EXPECT_TRUE(Got == Expected || Got == "open") << Got << " for " << Text;
    Stated += Expected != "open";
    Read += Expected != "open" && Got == Expected;
  }
  EXPECT_GE(Stated, 300U);
  EXPECT_GE(100 * Read, 90 * Stated);
}

TEST(Prose, ReadsAWindowsFileAlike) {
  for (const auto &[Expected, Text] : policies()) {
    std::string Windows = "\xEF\xBB\xBF";
    for (char C : Text)
      Windows += C == '\n' ? " \r\n" : std::string(1, C);
    EXPECT_EQ(outcome(Windows), outcome(Text)) << Text;
  }
}

// A name is known by its capital, so another case may leave a gate open.
TEST(Prose, NoLetterCaseMakesATextWrong) {
  for (const auto &[Expected, Text] : policies())
    for (const std::string &Other :
         {llvm::StringRef(Text).lower(), llvm::StringRef(Text).upper()}) {
      std::string Got = outcome(Other);
      EXPECT_TRUE(Got == Expected || Got == "open") << Got << " for " << Other;
    }
}

TEST(Prose, CountsATablesColumnsInCharacters) {
  std::vector<prose::Reading> Found = prose::read(R"(
==========  =========
Côté créée  Permitted
==========  =========
NVIDIA GPU  no
==========  =========
)",
                                                  "targets.rst");
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_EQ(Found[0].Sentence, "NVIDIA GPU: not permitted");
}

TEST(Prose, QuotesTheSentenceWithItsLine) {
  std::vector<prose::Reading> Found = prose::read(R"(# Rules

We write C++. Run-time **code
generation** is [forbidden](https://example.org).

Dependencies must not:

- be unmaintained
- contain native code
)",
                                                  "rules.md");
  ASSERT_EQ(Found.size(), 2U);
  EXPECT_EQ(citation(Found[0].Where), "rules.md:3");
  EXPECT_EQ(Found[0].Sentence, "Run-time code generation is forbidden.");
  EXPECT_EQ(Found[0].What, prose::Says::NoRuntimeCompilation);
  EXPECT_EQ(Found[1].Where.Line, 9U);
  EXPECT_EQ(Found[1].Sentence, "Dependencies must not: contain native code");
  EXPECT_EQ(Found[1].What, prose::Says::NoCompiledDependencies);
}

TEST(Prose, ADoubtfulStatementIsALead) {
  std::vector<prose::Reading> Found =
      prose::read("GPU code is not accepted for now.", "README");
  ASSERT_EQ(Found.size(), 1U);
  EXPECT_FALSE(Found[0].Plain);
}

} // namespace
} // namespace seamscan::gates
