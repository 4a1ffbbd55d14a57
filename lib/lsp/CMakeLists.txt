seamscan_library(seamscanLsp
  SOURCES
    Client.cpp
    Document.cpp
    Present.cpp
    Server.cpp
    Session.cpp
    Index.cpp
    Judge.cpp
    Parser.cpp
    Task.cpp
  USES seamscanOutput)
set_target_properties(seamscanLsp PROPERTIES UNITY_BUILD_BATCH_SIZE 5)
target_compile_definitions(seamscanLsp PRIVATE
  "SEAMSCAN_VERSION=\"${PROJECT_VERSION}\"")
