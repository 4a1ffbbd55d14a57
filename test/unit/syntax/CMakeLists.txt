seamscan_unit_test(SyntaxTests
  SOURCES TreeTest.cpp
  USES seamscanSyntax tree-sitter-cuda tree-sitter-python)
