# Writes TEMPLATE to OUTPUT with a hash of the files in PYTHON as PYTHON_HASH,
# one of those in CXX and of CLANG, Clang's version, as CXX_HASH, and one of
# those in ANALYSIS as ANALYSIS_HASH.

function(hash_files result seed)
  foreach(path IN LISTS ARGN)
    file(SHA256 "${path}" hash)
    string(APPEND seed "${hash}")
  endforeach()
  string(SHA256 hash "${seed}")
  set(${result} "${hash}" PARENT_SCOPE)
endfunction()

hash_files(PYTHON_HASH "" ${PYTHON})
hash_files(CXX_HASH "${CLANG}" ${CXX})
hash_files(ANALYSIS_HASH "" ${ANALYSIS})
configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
