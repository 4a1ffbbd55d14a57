# For refitting the scorecards; it is not installed.
add_executable(seamscan-marks Marks.cpp)
seamscan_configure_target(seamscan-marks)
target_link_libraries(seamscan-marks PRIVATE seamscanPipeline)
