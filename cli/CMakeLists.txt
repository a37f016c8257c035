find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
set(MPI_CXX_SKIP_MPICXX ON)  # Only the C interface is used.
find_package(MPI COMPONENTS CXX)

reduce_optimization()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/(main\\.cpp|(docgen|mpi)/[^/]*)$")
add_library(lifesearch_cli STATIC ${sources})
target_link_libraries(lifesearch_cli PUBLIC lifesearch_search lifesearch_render
                      PRIVATE Boost::program_options)
target_compile_definitions(lifesearch_cli PRIVATE LIFESEARCH_VERSION="${PROJECT_VERSION}")

# GCC 16's runtime is newer than that of most systems, Debian 12 included, so the programs link
# libstdc++ and libgcc's arithmetic helpers statically. The unwinder stays in the shared libgcc_s,
# because exceptions cross from Boost's shared libraries.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ LIFESEARCH_STATIC_LIBSTDCXX)
if(LIFESEARCH_STATIC_LIBSTDCXX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_link_options(lifesearch_cli INTERFACE -static-libstdc++)
  target_link_libraries(lifesearch_cli INTERFACE gcc)
endif()

add_executable(lifesearch main.cpp)
target_link_libraries(lifesearch PRIVATE lifesearch_cli)
install(TARGETS lifesearch)

# A program generates the man page, so the build machine must be able to run it.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_subdirectory(docgen)
endif()

if(MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()
