add_directory_library(lifesearch_engine)
target_link_libraries(lifesearch_engine PUBLIC lifesearch_support hwy::hwy)
target_compile_options(lifesearch_engine PRIVATE -fopenmp-simd)
target_compile_definitions(lifesearch_engine PUBLIC HWY_WANT_AVX3_DL
                           "HWY_DISABLED_TARGETS=(${unused_targets})")
# On x86 only CPUs without SSSE3 use the fallback target. This selects HWY_SCALAR for it, which
# compiles much faster than HWY_EMU128.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_definitions(lifesearch_engine PUBLIC HWY_BROKEN_EMU128=1)
endif()
