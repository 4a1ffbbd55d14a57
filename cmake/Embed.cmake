# The script behind seamscan_embed: writes FILES into the C++ source OUTPUT.

set(code "#include \"lib/ir/Embedded.h\"\nnamespace ${NAMESPACE} {\n")
string(APPEND code "std::span<const seamscan::EmbeddedFile> ${FUNCTION}() {\n")
string(APPEND code "  static constexpr seamscan::EmbeddedFile Files[] = {\n")
foreach(path IN LISTS FILES)
  file(READ "${path}" text)
  cmake_path(GET path FILENAME name)
  string(APPEND code "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
string(APPEND code "  };\n  return Files;\n}\n}\n")
file(WRITE "${OUTPUT}" "${code}")
