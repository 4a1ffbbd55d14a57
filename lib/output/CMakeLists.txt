seamscan_library(seamscanOutput
  SOURCES
    Console.cpp
    Dump.cpp
    Explain.cpp
    Json.cpp
    JsonWriter.cpp
    Sarif.cpp
    Summary.cpp
    Text.cpp
    Highlight.cpp
    Html.cpp
  USES seamscanPipeline fmt::fmt)
set_property(SOURCE Sarif.cpp APPEND PROPERTY
  COMPILE_DEFINITIONS "SEAMSCAN_VERSION=\"${PROJECT_VERSION}\"")
seamscan_embed(seamscanOutput NAMESPACE seamscan::output FUNCTION pageFiles
  FILES page/report.html page/report.css
        page/elements.js page/findings.js page/browser.js page/report.js)
