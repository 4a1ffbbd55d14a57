#include "lib/files/Ignore.h"

#include <gtest/gtest.h>

namespace seamscan::files {
namespace {

bool ignores(std::string_view Rules, std::string_view Path,
             bool IsFolder = false) {
  IgnoreRules Ignore;
  Ignore.addFile("", Rules);
  return Ignore.matches(Path, IsFolder);
}

TEST(Ignore, ANameMatchesAtAnyDepth) {
  EXPECT_TRUE(ignores("*.gen.py", "a/b/c.gen.py"));
  EXPECT_TRUE(ignores("[Oo]ut", "a/Out"));
  EXPECT_FALSE(ignores("out", "a/layout"));
}

TEST(Ignore, ASlashAnchors) {
  EXPECT_TRUE(ignores("/out", "out"));
  EXPECT_FALSE(ignores("/out", "a/out"));
  EXPECT_TRUE(ignores("a/*.py", "a/b.py"));
  EXPECT_FALSE(ignores("a/*.py", "a/b/c.py"));
  EXPECT_FALSE(ignores("a/*.py", "x/a/b.py"));
}

TEST(Ignore, ATrailingSlashWantsAFolder) {
  EXPECT_TRUE(ignores("out/", "a/out", /*IsFolder=*/true));
  EXPECT_FALSE(ignores("out/", "a/out"));
}

TEST(Ignore, TwoStarsSpanFolders) {
  EXPECT_TRUE(ignores("**/gen", "gen"));
  EXPECT_TRUE(ignores("a/**/z.py", "a/z.py"));
  EXPECT_TRUE(ignores("a/**/b/z.py", "a/b/x/b/z.py"));
  EXPECT_TRUE(ignores("a/**", "a/b/c"));
  EXPECT_FALSE(ignores("a/**", "a", /*IsFolder=*/true));
}

TEST(Ignore, TheLastMatchDecides) {
  EXPECT_FALSE(ignores("*.py\n!keep.py", "keep.py"));
  EXPECT_TRUE(ignores("!keep.py\n*.py", "keep.py"));
}

TEST(Ignore, ReadsWhatEditorsSave) {
  EXPECT_TRUE(ignores("\xEF\xBB\xBFout  \r\n\r\n", "out"));
  EXPECT_FALSE(ignores("#a.py", "#a.py"));
  EXPECT_TRUE(ignores("\\#a.py", "#a.py"));
  EXPECT_TRUE(ignores("a\\ ", "a "));
}

TEST(Ignore, ANestedFileCoversItsOwnFolder) {
  IgnoreRules Ignore;
  Ignore.addFile("a/b", "/gen\nx.py");
  EXPECT_TRUE(Ignore.matches("a/b/gen", true));
  EXPECT_FALSE(Ignore.matches("a/b/c/gen", true));
  EXPECT_FALSE(Ignore.matches("a/bc/x.py", false));
}

TEST(Ignore, AnExclusionCoversTheFolderItself) {
  IgnoreRules Ignore;
  Ignore.addExclusion("gen/**");
  Ignore.addExclusion("./old.py");
  EXPECT_TRUE(Ignore.matches("gen", true));
  EXPECT_FALSE(Ignore.matches("a/gen", true));
  EXPECT_TRUE(Ignore.matches("old.py", false));
  EXPECT_FALSE(Ignore.matches("a/old.py", false));
}

} // namespace
} // namespace seamscan::files
