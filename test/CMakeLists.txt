find_package(GTest REQUIRED)

# Unit tests mirror the source folders, one executable for each.
add_subdirectory(unit/ir)
