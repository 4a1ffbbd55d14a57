# The steps of `cmake --install` that ask the system about its files. Each
# destination is relative to the prefix.

cmake_policy(VERSION 3.25)

function(seamscan_install_as source destination name)
  file(REAL_PATH "${source}" source)
  cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  file(INSTALL "${source}" DESTINATION "${destination}" RENAME "${name}")
endfunction()

# Sets `found` to the licence files of the package that owns a path, and
# `package` to its name.
function(seamscan_find_notices path)
  file(REAL_PATH "${path}" path)
  # dpkg may know a file of /usr/lib by its older name, under /lib.
  string(REGEX REPLACE "^/usr/lib/" "/lib/" older "${path}")
  execute_process(COMMAND dpkg-query --search "${path}" "${older}"
    OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:, ]+)")
    set(package "${CMAKE_MATCH_1}")
    file(GLOB found "/usr/share/doc/${package}/copyright")
  else()
    execute_process(COMMAND rpm --query --file --queryformat "%{NAME}" "${path}"
      OUTPUT_VARIABLE package ERROR_QUIET)
    set(found "")
    if(package)
      file(GLOB found "/usr/share/licenses/${package}/*")
    endif()
  endif()
  return(PROPAGATE found package)
endfunction()

function(seamscan_install_notices destination paths)
  foreach(path IN LISTS paths)
    seamscan_find_notices("${path}")
    if(NOT found)
      message(WARNING "No licence notice was found for ${path}. "
                      "Add it to ${destination} before you pass this copy on.")
    endif()
    foreach(notice IN LISTS found)
      cmake_path(GET notice FILENAME name)
      seamscan_install_as("${notice}" "${destination}/${package}" "${name}")
      # Debian's notices point to the longer licences, and do not hold them.
      file(READ "${notice}" text)
      string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" cited "${text}")
      list(REMOVE_DUPLICATES cited)
      foreach(licence IN LISTS cited)
        cmake_path(GET licence FILENAME name)
        if(EXISTS "${licence}")
          seamscan_install_as("${licence}" "${destination}/common-licenses" "${name}")
        endif()
      endforeach()
    endforeach()
  endforeach()
endfunction()

# Every library that a program loads but glibc's and GCC's, which each system
# has. Each is one file under its soname, since a wheel cannot hold a link.
function(seamscan_install_libraries program destination notices)
  execute_process(COMMAND ldd "${program}" OUTPUT_VARIABLE loaded COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\t\n]+ => [^\n]+ \\(0x" loaded "${loaded}")
  list(FILTER loaded EXCLUDE REGEX "^(/|ld-|lib(c|dl|m|pthread|rt|gcc_s|stdc\\+\\+)\\.so)")
  foreach(entry IN LISTS loaded)
    string(REGEX MATCH "(.+) => (.+) \\(0x" entry "${entry}")
    set(library "${CMAKE_MATCH_2}")
    seamscan_install_as("${library}" "${destination}" "${CMAKE_MATCH_1}")
    seamscan_install_notices("${notices}" "${library}")
  endforeach()
endfunction()
