find_package(benchmark REQUIRED)

# The timed code is in the libraries, so optimizing these loops would only lengthen the build.
add_compile_options(-O0)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(lifesearch_bench ${sources})
target_link_libraries(lifesearch_bench PRIVATE lifesearch_search benchmark::benchmark_main)

add_executable(lifesearch_ablation ablation.cpp)
target_link_libraries(lifesearch_ablation PRIVATE lifesearch_search)
