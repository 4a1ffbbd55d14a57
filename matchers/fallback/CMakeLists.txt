seamscan_library(seamscanFallback
  SOURCES
    Code.cpp
    Declarations.cpp
    Directives.cpp
    Expressions.cpp
    Fallback.cpp
    Fragment.cpp
    Items.cpp
    Lexer.cpp
    Literals.cpp
    Outline.cpp
    Repair.cpp
    Shapes.cpp
    Signature.cpp
    Statements.cpp
    Vocabulary.cpp
  USES seamscanIR seamscanSyntax tree-sitter-cuda seamscan::LLVM)
