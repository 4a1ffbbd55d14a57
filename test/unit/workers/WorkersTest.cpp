#include "lib/workers/Workers.h"

#include <csignal>
#include <gtest/gtest.h>
#include <set>
#include <unistd.h>

namespace seamscan::workers {
namespace {

using Replies = std::vector<std::string>;

Replies repliesOf(const std::vector<size_t> &Batches, unsigned Workers,
                  llvm::function_ref<std::string(size_t)> Run,
                  Limits Bounds = {}) {
  Replies All;
  auto Receive = [&](size_t Job, llvm::Expected<std::string_view> Reply) {
    All.resize(std::max(All.size(), Job + 1));
    // Appended, so that a second reply to one job would show.
    All[Job] += Reply ? std::string(*Reply) : llvm::toString(Reply.takeError());
  };
  llvm::cantFail(run({Batches, Run, Receive}, Workers, Bounds));
  return All;
}

TEST(Workers, AnswerEveryJobOnce) {
  auto Reply = [](size_t Job) {
    // One is empty, and one is larger than a pipe.
    return std::string(Job == 50 ? 3 << 20 : Job, static_cast<char>(Job));
  };
  for (unsigned Workers : {1, 3, 200}) {
    Replies All = repliesOf({40, 0, 1, 59}, Workers, Reply);
    ASSERT_EQ(All.size(), 100U);
    for (size_t Job = 0; Job < All.size(); ++Job)
      EXPECT_TRUE(All[Job] == Reply(Job)) << Job;
  }
}

TEST(Workers, LiveForManyJobs) {
  Replies All =
      repliesOf({50}, 2, [](size_t) { return std::to_string(getpid()); });
  std::set<std::string> Ids(All.begin(), All.end());
  EXPECT_LE(Ids.size(), 2U);
  EXPECT_FALSE(Ids.contains(std::to_string(getpid())));
}

TEST(Workers, ACrashCostsOneJob) {
  auto Run = [](size_t Job) {
    if (Job == 1)
      raise(SIGKILL);
    if (Job == 2)
      _exit(7);
    return "ok";
  };
  EXPECT_EQ(repliesOf({4}, 1, Run),
            (Replies{"ok", "the parser crashed (Killed)",
                     "the parser crashed (exit status 7)", "ok"}));
}

TEST(Workers, AJobIsNotBlamedForTheOneBefore) {
  bool Spoilt = false;
  auto Run = [&](size_t) {
    if (std::exchange(Spoilt, true))
      raise(SIGKILL);
    return "ok";
  };
  EXPECT_EQ(repliesOf({3}, 1, Run), (Replies{"ok", "ok", "ok"}));
}

TEST(Workers, AHangCostsOneJob) {
  auto Run = [](size_t Job) {
    if (Job == 0)
      pause();
    for (volatile bool Spins = Job == 1; Spins;) {
    }
    return "ok";
  };
  std::string Late = "exceeded the time limit of 1 s";
  EXPECT_EQ(repliesOf({3}, 2, Run, {.Seconds = 1}),
            (Replies{Late, Late, "ok"}));
}

TEST(Workers, RunawayMemoryCostsOneJob) {
  auto Run = [](size_t Job) {
    std::string Hoard(Job == 1 ? 96 << 20 : 1, 'x');
    if (Job == 1)
      pause();
    return Hoard;
  };
  EXPECT_EQ(repliesOf({3}, 1, Run, {.MemoryMiB = 64}),
            (Replies{"x", "exceeded the memory limit of 64 MiB", "x"}));
}

} // namespace
} // namespace seamscan::workers
