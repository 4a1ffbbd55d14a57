// The dependence analysis against brute force. Small loops are generated from a
// seed and run, recording which iteration touches which place and how.

#include "lib/engine/Engine.h"
#include "test/unit/python/Lower.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace seamscan {
namespace {

/// `name[Outer * i + Inner * j + Offset]`, or the scalar `name`.
struct Reference {
  std::string Name;
  int Outer = 0, Inner = 0, Offset = 0;

  bool isScalar() const { return Name == "s" || Name == "t"; }
  std::string text() const {
    if (isScalar())
      return Name;
    return Name + "[" + std::to_string(Outer) + " * i + " +
           (Inner ? std::to_string(Inner) + " * j + " : "") +
           std::to_string(Offset) + "]";
  }
};

struct Statement {
  Reference Target, Source;
  bool Adds = false;
};

struct Nest {
  int Start = 0, Stop = 0, Step = 1;
  /// 0 if there is no inner loop.
  int InnerTrips = 0;
  std::vector<Statement> Body;

  /// Skip is a statement that leads each iteration.
  std::string text(const std::string &Skip = "") const {
    std::string Text = "def f(a, b, c, s, t):\n  for i in range(" +
                       std::to_string(Start) + ", " + std::to_string(Stop) +
                       ", " + std::to_string(Step) + "):\n";
    if (InnerTrips > 0)
      Text += "   for j in range(" + std::to_string(InnerTrips) + "):\n";
    Text += Skip;
    for (const Statement &S : Body)
      Text += "    " + S.Target.text() + (S.Adds ? " += " : " = ") + "1.5 / " +
              S.Source.text() + "\n";
    return Text;
  }
};

Nest generate(std::mt19937 &Random) {
  auto Pick = [&](int Least, int Most) {
    return Least + static_cast<int>(Random() % (Most - Least + 1));
  };
  Nest N{.Start = Pick(0, 2),
         .Step = Pick(1, 2),
         .InnerTrips = Pick(0, 1) * Pick(2, 4)};
  N.Stop = N.Start + Pick(3, 8);
  auto Any = [&](bool IsSource) {
    static constexpr const char *Names[] = {"a", "a", "a", "b",
                                            "s", "t", "c", "c"};
    return Reference{Names[Pick(0, IsSource ? 7 : 5)],
                     Pick(0, 5) == 0 ? 0 : Pick(1, 4),
                     N.InnerTrips > 0 ? Pick(0, 2) : 0, Pick(0, 3)};
  };
  for (int Count = Pick(1, 3); Count > 0; --Count)
    N.Body.push_back({Any(false), Any(true), Pick(0, 3) == 0});
  return N;
}

struct Truth {
  /// An iteration reads what another writes, and not after its own write.
  bool Flows = false;
  /// Two iterations add to one place, and neither then overwrites the sum.
  bool Accumulates = false;
  /// Two iterations touch one place at all, and one of them writes it.
  bool Meets = false;
};

Truth run(const Nest &N) {
  struct Use {
    bool Exposed = false, Adds = false, Sets = false;
  };
  std::map<std::pair<std::string, int>, std::map<int, Use>> Places;
  for (int I = N.Start; I < N.Stop; I += N.Step)
    for (int J = 0; J < std::max(N.InnerTrips, 1); ++J)
      for (const Statement &S : N.Body) {
        auto At = [&](const Reference &R) -> Use & {
          return Places[{
              R.Name, R.isScalar() ? 0 : R.Outer * I + R.Inner * J + R.Offset}]
                       [I];
        };
        At(S.Source).Exposed |= !At(S.Source).Sets;
        Use &Target = At(S.Target);
        Target.Adds |= S.Adds && !Target.Sets;
        Target.Sets |= !S.Adds;
      }
  Truth Is;
  for (const auto &[Place, Uses] : Places)
    for (const auto &[I, One] : Uses)
      for (const auto &[K, Other] : Uses)
        if (I != K && (Other.Adds || Other.Sets)) {
          Is.Meets = true;
          Is.Flows |= One.Exposed;
          Is.Accumulates |= One.Adds && Other.Adds && !One.Sets && !Other.Sets;
        }
  return Is;
}

std::string classOf(const std::string &Text) {
  ir::Module M = python::lower(Text);
  M.Path = "loop.py";
  return Engine({&M}).report(M).at(1).Loops.at(0).Dependence;
}

TEST(Dependence, AgreesWithBruteForce) {
  std::mt19937 Random(2026); // NOLINT(bugprone-random-generator-seed)
  unsigned Free = 0, Recognised = 0, Flowing = 0;
  for (int Round = 0; Round < 4000; ++Round) {
    Nest N = generate(Random);
    Truth Is = run(N);
    std::string Class = classOf(N.text());
    ASSERT_FALSE(Is.Flows && (Class == "independent" || Class == "reduction"))
        << Class << " for\n"
        << N.text();
    ASSERT_FALSE(Is.Accumulates && Class == "independent") << N.text();
    Flowing += Is.Flows ? 1 : 0;
    Free += Is.Meets ? 0 : 1;
    Recognised += !Is.Meets && Class == "independent" ? 1 : 0;
  }
  // Calling every loop `carried` would pass the checks above.
  EXPECT_GT(Flowing, 500U);
  EXPECT_GT(Free, 500U);
  EXPECT_GT(Recognised, Free * 7 / 10);
}

TEST(Dependence, SkippingIterationsHidesNone) {
  std::mt19937 Random(2027); // NOLINT(bugprone-random-generator-seed)
  unsigned Sums = 0;
  for (int Round = 0; Round < 2000; ++Round) {
    Nest N = generate(Random);
    Truth Is = run(N);
    std::string Text = N.text("    if c[i] == 0: continue\n"),
                Class = classOf(Text);
    ASSERT_FALSE(Is.Flows && (Class == "independent" || Class == "reduction"))
        << Text;
    ASSERT_FALSE(Is.Accumulates && Class == "independent") << Text;
    Sums += Class == "reduction" ? 1 : 0;
  }
  EXPECT_GT(Sums, 20U);
}

TEST(Dependence, ColouredSweepsAgreeWithBruteForce) {
  constexpr int Size = 8;
  unsigned Recognised = 0;
  for (int Case = 0; Case < 2 * 3 * 25; ++Case) {
    bool IsGuarded = Case % 2 != 0;
    int Slant = Case / 2 % 3, Down = Case / 6 % 5 - 2, Across = Case / 30 - 2;
    auto IsSwept = [&](int I, int J) {
      return std::min(I, J) >= 0 && std::max(I, J) < Size &&
             (Slant * I + J) % 2 == 0;
    };
    bool Flows = false;
    for (int I = 0; I < Size; ++I)
      for (int J = 0; J < Size; ++J)
        Flows |= Down != 0 && IsSwept(I, J) && IsSwept(I + Down, J + Across);

    std::string Row = std::to_string(Slant) + " * i";
    std::string Text =
        "def f(u, n):\n for i in range(n):\n" +
        (IsGuarded ? "  for j in range(n):\n   if (" + Row + " + j) % 2 == 0:\n"
                   : "  for j in range(" + Row + " % 2, n, 2):\n") +
        "    u[i, j] = 1.5 / u[i + " + std::to_string(Down) + ", j + " +
        std::to_string(Across) + "]\n";
    bool IsFree = classOf(Text) == "independent";
    ASSERT_FALSE(Flows && IsFree) << Text;
    Recognised += IsFree && Down != 0 ? 1 : 0;
  }
  // Up and down, in both spellings.
  EXPECT_GE(Recognised, 4U);
}

} // namespace
} // namespace seamscan
