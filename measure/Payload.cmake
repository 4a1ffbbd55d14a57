# seamscan_payload(OUTPUT FILE...)
# Writes the source that defines payload() of run/Payload.h. A file under
# python/ keeps its path, and any other only its name.
function(seamscan_payload output)
  set(code "#include \"measure/run/Payload.h\"\n")
  set(index 0)
  foreach(path IN LISTS ARGN)
    set(name "${path}")
    if(NOT path MATCHES "^python/")
      cmake_path(GET path FILENAME name)
    endif()
    cmake_path(ABSOLUTE_PATH path)
    math(EXPR index "${index} + 1")
    string(APPEND code
      "asm(R\"(.pushsection .rodata\nPayloadBegin${index}: .incbin \"${path}\"\n"
      "PayloadEnd${index}: .popsection)\");\n"
      "extern \"C\" const char PayloadBegin${index}[], PayloadEnd${index}[];\n")
    string(APPEND entries "{\"${name}\", PayloadBegin${index}, PayloadEnd${index}},\n")
    list(APPEND paths "${path}")
  endforeach()
  string(APPEND code
    "std::span<const seamscan::measure::PayloadFile> seamscan::measure::payload() {\n"
    "static const PayloadFile Files[] = {\n${entries}};\nreturn Files;\n}\n")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${output}")
  file(CONFIGURE OUTPUT "${source}" CONTENT "${code}" @ONLY)
  set_source_files_properties("${source}" PROPERTIES
    OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
