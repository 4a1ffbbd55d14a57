# What `cmake --install` puts beside the programs. See docs/installing.md.

include(GNUInstallDirs)

add_custom_target(seamscan-programs)
add_dependencies(seamscan-programs seamscan)
if(TARGET seamscan-measure)
  add_dependencies(seamscan-programs seamscan-measure)
endif()

# The program looks first for the libraries that the component `bundle` installs.
# RPATH, unlike RUNPATH, also serves what they need in turn; and their folder is
# named lib because LLVM's own libraries look in $ORIGIN/../lib.
set(bundle lib/seamscan/lib)
file(RELATIVE_PATH to_bundle "/${CMAKE_INSTALL_BINDIR}" "/${bundle}")
set_target_properties(seamscan PROPERTIES INSTALL_RPATH "$ORIGIN/${to_bundle}")
target_link_options(seamscan PRIVATE LINKER:--disable-new-dtags)

set(completions "${CMAKE_INSTALL_DATADIR}")
install(FILES completions/seamscan.bash RENAME seamscan
  DESTINATION "${completions}/bash-completion/completions")
install(FILES completions/seamscan.zsh RENAME _seamscan
  DESTINATION "${completions}/zsh/site-functions")
install(FILES completions/seamscan.fish
  DESTINATION "${completions}/fish/vendor_completions.d")

set(page "${CMAKE_CURRENT_BINARY_DIR}/seamscan.1")
install(CODE "execute_process(COMMAND [[$<TARGET_FILE:seamscan>]] manual
  OUTPUT_FILE [[${page}]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${PROJECT_SOURCE_DIR}/README.md" TYPE DOC OPTIONAL)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC PATTERN __pycache__ EXCLUDE)

# The notices of what is compiled into the programs. Where a library comes from
# the system, one of its files stands for it.
set(notices "${CMAKE_INSTALL_DOCDIR}/licenses")
foreach(package tree-sitter tree-sitter-python tree-sitter-cuda)
  install(FILES "${${package}_DIR}/LICENSE" RENAME ${package}.txt DESTINATION "${notices}")
endforeach()
install(FILES "${tree-sitter_DIR}/vendor/tree-sitter/lib/src/unicode/LICENSE"
  RENAME tree-sitter-icu.txt DESTINATION "${notices}")
find_package(tomlplusplus REQUIRED)
set(compiled_in "${CLI11_DIR}" "${fmt_DIR}" "${nlohmann_json_DIR}" "${tomlplusplus_DIR}"
  "${yaml-cpp_DIR}" "${LLVM_DIR}")
if(TARGET seamscan-measure)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.a
    OUTPUT_VARIABLE cxx_library OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND compiled_in "${cxx_library}")
  # A toolkit has its licence at its top, and NVIDIA's wheels beside it.
  file(REAL_PATH "${SEAMSCAN_NVCC}" nvcc)
  cmake_path(GET nvcc PARENT_PATH tools)
  file(GLOB cuda_terms "${tools}/../EULA.txt" "${tools}/../LICENSE"
    "${tools}/../../../nvidia_cuda_runtime-*.dist-info/licenses/License.txt")
  if(cuda_terms)
    list(GET cuda_terms 0 cuda_terms)
    install(FILES "${cuda_terms}" RENAME cuda-runtime.txt DESTINATION "${notices}")
  else()
    list(APPEND compiled_in "${nvcc}")
  endif()
endif()

install(CODE "include([[${CMAKE_CURRENT_SOURCE_DIR}/Install.cmake]])" ALL_COMPONENTS)
install(CODE "seamscan_install_notices([[${notices}]] [[${compiled_in}]])")

set(clang_headers "clang/${LLVM_VERSION_MAJOR}/include")
install(DIRECTORY "${LLVM_LIBRARY_DIR}/${clang_headers}/"
  DESTINATION "${bundle}/${clang_headers}" COMPONENT bundle EXCLUDE_FROM_ALL)
install(CODE "
  seamscan_install_libraries([[$<TARGET_FILE:seamscan>]] [[${bundle}]] [[${notices}]])
  seamscan_install_notices([[${notices}]] [[${LLVM_LIBRARY_DIR}/${clang_headers}/stddef.h]])"
  COMPONENT bundle EXCLUDE_FROM_ALL)

# `seamscan rules test` runs LLVM's test tools.
set(lit "${LLVM_TOOLS_BINARY_DIR}/../utils/lit/lit")
if(EXISTS "${lit}")
  set(tools FileCheck count not split-file)
  list(TRANSFORM tools PREPEND "${LLVM_TOOLS_BINARY_DIR}/")
  install(PROGRAMS lit ${tools} DESTINATION lib/seamscan/bin COMPONENT bundle EXCLUDE_FROM_ALL)
  install(DIRECTORY "${lit}" DESTINATION lib/seamscan/python COMPONENT bundle EXCLUDE_FROM_ALL
    FILES_MATCHING PATTERN *.py)
  install(CODE "seamscan_install_notices([[${notices}]] [[${lit}]])"
    COMPONENT bundle EXCLUDE_FROM_ALL)
endif()
