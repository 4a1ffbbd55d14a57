# The wheel is the product's own installation, with the component `bundle`.
# The product is built apart from this project, in the checkout's build folder,
# so that neither pip's settings nor its temporary paths cause a new build.

cmake_minimum_required(VERSION 3.25)
project(seamscan-wheel LANGUAGES NONE)

cmake_path(SET top NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
set(build "$ENV{SEAMSCAN_BUILD_DIR}")
if(build)
  cmake_path(ABSOLUTE_PATH build BASE_DIRECTORY "${top}")
  if(NOT EXISTS "${build}/bin/seamscan")
    message(FATAL_ERROR "SEAMSCAN_BUILD_DIR must name a finished build, "
                        "and there is no ${build}/bin/seamscan")
  endif()
else()
  set(build "${top}build")
  add_custom_target(product ALL USES_TERMINAL VERBATIM
    COMMAND bash "${PROJECT_SOURCE_DIR}/build.sh")
endif()

set(data "${SKBUILD_DATA_DIR}")
install(CODE "
  foreach(component Unspecified bundle)
    execute_process(COMMAND [[${CMAKE_COMMAND}]] --install [[${build}]]
      --prefix [[${data}]] --component \${component} COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  file(COPY [[${data}/bin/]] DESTINATION [[${SKBUILD_SCRIPTS_DIR}]])
  file(REMOVE_RECURSE [[${data}/bin]])
  file(COPY [[${data}/share/doc/seamscan/licenses]] DESTINATION [[${SKBUILD_METADATA_DIR}]])")
