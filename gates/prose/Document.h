// A document as sentences, each with what stands around it. Markdown,
// reStructuredText and plain text are read alike, since a file's name seldom
// says which it is. Code, comments, quotations and struck text are left out.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace seamscan::gates::prose {

struct Sentence {
  /// Inline code keeps its backticks, and other markup is gone. A table's row
  /// reads `first cell: the others`.
  std::string Text;
  uint32_t Line = 0;
  /// What introduces its list, table or paragraph, ending in a colon.
  std::string LeadIn;
  /// Whether it opens an item or row, and so may complete the lead-in.
  bool OpensItem = false;
  /// Each item and row is a paragraph of its own.
  uint32_t Paragraph = 0;
  uint32_t Section = 0;
};

struct Section {
  std::string Heading;
  /// The headings that enclose it, and its own.
  std::string Trail;
};

struct Document {
  std::vector<Sentence> Sentences;
  /// The first is what stands before any heading.
  std::vector<Section> Sections;
};

Document splitDocument(std::string_view Text);

} // namespace seamscan::gates::prose
