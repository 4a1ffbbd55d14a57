seamscan_library(seamscanReview
  SOURCES
    Assessment.cpp
    Prefill.cpp
    Render.cpp
    Worksheet.cpp
  USES seamscanOutput)
seamscan_embed(seamscanReview NAMESPACE seamscan::review
  FUNCTION worksheetFiles FILES worksheet.yaml)
