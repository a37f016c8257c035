# scripts/run sets this environment variable to the Highway targets that this CPU would never
# select. It is read on every configuration, so scripts/test or any later CMake run restores all
# targets. The cache entry only tells scripts/run what the build directory contains.
set(LIFESEARCH_SKIPPED_TARGETS "$ENV{LIFESEARCH_SKIPPED_TARGETS}" CACHE INTERNAL "")

# The kernels store vectors in arrays, which scalable vectors do not allow. SVE CPUs have NEON.
# The kernels use no instruction that SSE4 or the successors of AVX3_DL add.
set(unused_targets "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSE4|(HWY_AVX3_DL-1)")

# add_directory_library(NAME) creates a static library of every source below the current directory.
function(add_directory_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  # Highway includes a kernel once per instruction set, so a kernel cannot join a unity build.
  list(FILTER sources INCLUDE REGEX "kernel\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(LIFESEARCH_SKIPPED_TARGETS)
    set(disabled "-DHWY_DISABLED_TARGETS=(${unused_targets}|${LIFESEARCH_SKIPPED_TARGETS})")
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS
                                "-UHWY_DISABLED_TARGETS;${disabled}")
  endif()
endfunction()

# reduce_optimization() applies to the current directory's later targets. It is for code outside the
# inner loops of a search, where -O3 only lengthens the build.
function(reduce_optimization)
  add_compile_options($<$<CONFIG:Release>:-O1>)
endfunction()
