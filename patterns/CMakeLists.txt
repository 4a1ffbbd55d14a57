seamscan_library(seamscanPatterns
  SOURCES
    Body.cpp
    Patterns.cpp
    Signs.cpp
    Knowledge.cpp
    Pages.cpp
    DenseAlgebra.cpp
    SpatialNeighbors.cpp
    BoxPairs.cpp
    CellLists.cpp
    MeshQuery.cpp
    Corners.cpp
    GraphLabeling.cpp
    GraphSweeps.cpp
    WindowReuse.cpp
    GridStencil.cpp
    StencilArrays.cpp
    RaggedBatch.cpp
    LaunchLoop.cpp
    Steps.cpp
    CudaIncumbent.cpp
    StatefulFfi.cpp
    HostFallback.cpp
    BigIntermediate.cpp
    GatheredRows.cpp
    ElementLoop.cpp
    ElementWords.cpp
    LightLoops.cpp
    ElementArrays.cpp
    ElementIdioms.cpp
    MappedElements.cpp
    scores/MarksOfShape.cpp
    scores/MarksOfWork.cpp
    scores/Scorecards.cpp
    scores/ScoredSeams.cpp
  USES seamscanAnalysis seamscanConfig)

seamscan_embed(seamscanPatterns NAMESPACE seamscan::patterns FUNCTION knowledgeFiles
  FILES library/arrays.yaml library/frameworks.yaml library/science.yaml
        library/python.yaml library/cxx.yaml library/cuda.yaml)

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/patterns/*.md")
seamscan_embed(seamscanPatterns NAMESPACE seamscan FUNCTION pageFiles FILES ${pages})
