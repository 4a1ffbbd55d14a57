seamscan_library(seamscanGates
  SOURCES
    Boundary.cpp
    Case.cpp
    DenseAlgebra.cpp
    Deployment.cpp
    Draft.cpp
    Grounds.cpp
    MatureCuda.cpp
    Obligations.cpp
    Prompt.cpp
    Screen.cpp
    TooSmall.cpp
    profile/Census.cpp
    profile/Costs.cpp
    profile/Folded.cpp
    profile/Json.cpp
    profile/Locate.cpp
    profile/Profile.cpp
    profile/Pstats.cpp
    prose/Claims.cpp
    prose/Clauses.cpp
    prose/Document.cpp
    prose/Prose.cpp
    prose/Words.cpp
  USES seamscanConfig seamscanManifest nlohmann_json::nlohmann_json)
seamscan_embed(seamscanGates NAMESPACE seamscan::gates::prose
  FUNCTION vocabularyFiles FILES prose/vocabulary.yaml)
