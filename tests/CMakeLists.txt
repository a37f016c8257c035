find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(fuzz|opencl_faults)/[^/]*$")
add_executable(lifesearch_tests ${sources})
target_link_libraries(lifesearch_tests PRIVATE lifesearch_search lifesearch_render
                      GIF::GIF GTest::gmock_main)
target_compile_definitions(lifesearch_tests PRIVATE
  LIFESEARCH_PROGRAM="$<TARGET_FILE:lifesearch>"
  LIFESEARCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimizing the test code takes longer than running it.
target_compile_options(lifesearch_tests PRIVATE -O0)
add_dependencies(lifesearch_tests lifesearch write_manual)

# add_labeled_tests(LABEL FILTER) registers the tests that match a GoogleTest filter.
function(add_labeled_tests label filter)
  gtest_discover_tests(lifesearch_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       TEST_FILTER ${filter} PROPERTIES LABELS ${label} TIMEOUT 300)
endfunction()

# As with GoogleTest's DISABLED_, a prefix on the name of a test, suite or instantiation marks it:
# TEST(Suite, SLOW_Name) is not run under sanitizers, and TEST(Suite, CI_ONLY_Name) is not run by
# scripts/test either.
add_labeled_tests(fast "-*SLOW_*:*CI_ONLY_*")
add_labeled_tests(slow "*SLOW_*-*CI_ONLY_*")
add_labeled_tests(ci-only "*CI_ONLY_*")

if(TARGET lifesearch-mpi)
  target_compile_definitions(lifesearch_tests PRIVATE LIFESEARCH_MPIEXEC="${MPIEXEC_EXECUTABLE}")
  add_dependencies(lifesearch_tests lifesearch-mpi)
endif()

if(LIFESEARCH_HAS_OPENCL)
  add_library(opencl_faults MODULE opencl_faults/opencl_faults.cpp)
  target_include_directories(opencl_faults PRIVATE ${PROJECT_SOURCE_DIR} ${OpenCL_INCLUDE_DIRS})
  add_dependencies(lifesearch_tests opencl_faults)
  target_compile_definitions(lifesearch_tests PRIVATE
                             LIFESEARCH_OPENCL_FAULTS="$<TARGET_FILE:opencl_faults>")
endif()
