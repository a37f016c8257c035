add_directory_library(lifesearch_search)
target_link_libraries(lifesearch_search PUBLIC lifesearch_engine OpenMP::OpenMP_CXX
                      nlohmann_json::nlohmann_json)

# The GPU back end is a translation unit of its own, or a stub if OpenCL's headers are missing.
file(GLOB gpu_sources CONFIGURE_DEPENDS evaluators/gpu/*.cpp)
set(gpu_stub ${CMAKE_CURRENT_SOURCE_DIR}/evaluators/gpu/without_opencl.cpp)
get_target_property(sources lifesearch_search SOURCES)
list(REMOVE_ITEM sources ${gpu_sources})
list(REMOVE_ITEM gpu_sources ${gpu_stub})
set_target_properties(lifesearch_search PROPERTIES SOURCES "${sources}")
if(LIFESEARCH_HAS_OPENCL)
  reduce_optimization()
  add_library(lifesearch_gpu OBJECT ${gpu_sources})
  target_link_libraries(lifesearch_gpu PRIVATE lifesearch_engine OpenCL::OpenCL)
  # GCC and Clang both have #embed, which is not yet standard in C++23.
  target_compile_options(lifesearch_gpu PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)
  target_sources(lifesearch_search PRIVATE $<TARGET_OBJECTS:lifesearch_gpu>)
  target_link_libraries(lifesearch_search PRIVATE OpenCL::OpenCL)
else()
  target_sources(lifesearch_search PRIVATE ${gpu_stub})
endif()
