#include "lib/source/Source.h"

#include <gtest/gtest.h>

namespace seamscan::source {
namespace {

using namespace std::string_view_literals;

std::string text(std::string_view Bytes, Format F = Format::Python) {
  llvm::Expected<Source> File = decode(Bytes, F);
  return File ? File->Text : "error: " + llvm::toString(File.takeError());
}

std::string cell(const std::string &Code) {
  return text(R"({"cells": [{"cell_type": "code", "source": ")" + Code +
                  "\"}]}",
              Format::Notebook);
}

TEST(Source, ByteOrderMarks) {
  Source File = llvm::cantFail(decode("\xEF\xBB\xBFx", Format::Plain));
  EXPECT_EQ(File.Text, "x");
  EXPECT_EQ(File.MarkBytes, 3);
  EXPECT_FALSE(File.Converted);
  EXPECT_EQ(text("\xFF\xFEx\0\xE9\0"sv, Format::Plain), "xé");
  EXPECT_EQ(text("\xFE\xFF\0x\xD8\0\0y\0"sv), "x?y?");
  EXPECT_EQ(text("\xFF\xFE\0\0x\0\0\0"sv), "x");
}

TEST(Source, DeclaredCodings) {
  EXPECT_EQ(text("# coding: Latin_1\n\xE9"), "# coding: Latin_1\né");
  EXPECT_EQ(text("\r\n# vim: fileencoding=cp1252\n\x80"),
            "\r\n# vim: fileencoding=cp1252\n€");
  EXPECT_EQ(text("# coding: utf-8-unix\né"), "# coding: utf-8-unix\né");
  EXPECT_EQ(text("x\n# coding: latin-1\n\xE9"), "x\n# coding: latin-1\n?");
  EXPECT_EQ(text("# coding: latin-1\n\xE9", Format::Plain),
            "# coding: latin-1\n?");
  EXPECT_EQ(text("# coding: klingon\n"),
            "error: declares the unknown coding `klingon`");
}

TEST(Source, NoOffsetMoves) {
  EXPECT_EQ(text("a\rb\r\nc\xC3(\xED\xA0\x80é\xE2\x82"), "a\nb\r\nc?("
                                                         "???é??");
  EXPECT_EQ(lines("a\r\n\nb"), (std::vector<std::string_view>{"a", "", "b"}));
}

TEST(Source, Refusals) {
  EXPECT_EQ(text("\177ELF\0\0"sv), "error: not a text file");
  EXPECT_EQ(text(std::string(MaxTextBytes + 1, 'x')),
            "error: larger than the limit of 16 MiB");
  EXPECT_EQ(llvm::toString(read(".").takeError()), "not a regular file");
  EXPECT_EQ(text("{", Format::Notebook), "error: not a notebook: invalid JSON");
  EXPECT_EQ(text("[1]", Format::Notebook),
            "error: not a notebook: no list of cells");
  EXPECT_EQ(
      text(R"({"cells": [], "metadata": {"kernelspec": {"language": "R"}}})",
           Format::Notebook),
      "error: a notebook in another language than Python");
}

TEST(Source, BlanksWhatIPythonReads) {
  EXPECT_EQ(cell(R"(%load_ext a\n  !ls \\\n -l\nnp.sum?\nx = 1)"),
            "\n\n\n\nx = 1\n");
  EXPECT_EQ(cell("a, b = !ls"), "a, b = _\n");
  EXPECT_EQ(cell(R"(%%bash\nfor f in *)"), "\n\n");
  EXPECT_EQ(cell(R"(%%time\nf())"), "\nf()\n");
}

TEST(Source, KeepsPythonThatLooksLikeAMagic) {
  EXPECT_EQ(cell(R"((a\n% b\n!= c))"), "(a\n% b\n!= c)\n");
  EXPECT_EQ(cell(R"('''\n%s\n''' \\\n% a)"), "'''\n%s\n''' \\\n% a\n");
}

TEST(Source, OldNotebooks) {
  EXPECT_EQ(text(R"({"worksheets": [{"cells": [
                      {"cell_type": "code", "input": ["a\n", "b"]}, 7]}]})",
                 Format::Notebook),
            "a\nb\n");
}

} // namespace
} // namespace seamscan::source
