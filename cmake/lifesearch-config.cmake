# Loaded by find_package(lifesearch). The library is static, so its dependencies must be found too.
include(CMakeFindDependencyMacro)
find_dependency(Boost CONFIG COMPONENTS iostreams)
find_dependency(GIF)
find_dependency(hwy)
find_dependency(nlohmann_json)
find_dependency(OpenMP COMPONENTS CXX)
find_package(OpenCL QUIET)  # Linked only if the library was built with it.

include(${CMAKE_CURRENT_LIST_DIR}/lifesearch-targets.cmake)
