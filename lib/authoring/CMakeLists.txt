seamscan_library(seamscanAuthoring
  SOURCES
    Listing.cpp
    Lit.cpp
    Scaffold.cpp
    Verify.cpp
  USES seamscanOutput)
target_compile_definitions(seamscanAuthoring PRIVATE
  "SEAMSCAN_LLVM_TOOLS=\"${LLVM_TOOLS_BINARY_DIR}\"")

seamscan_embed(seamscanAuthoring NAMESPACE seamscan::authoring FUNCTION templateFiles
  FILES templates/lit.cfg.py templates/rule.yaml.in templates/test.py.in
        templates/test.cpp.in)
