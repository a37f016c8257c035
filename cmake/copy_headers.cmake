# Usage: cmake -DSOURCE=DIRECTORY -DDESTINATION=DIRECTORY -P copy_headers.cmake
#
# Copies the public headers, and their transitive includes into lifesearch/detail/, so that no
# path such as "engine/cell.h" can conflict with a user's header.
cmake_minimum_required(VERSION 4.4)

file(GLOB pending RELATIVE ${SOURCE} ${SOURCE}/include/lifesearch/*.h)
file(REMOVE_RECURSE ${DESTINATION}/lifesearch)
while(pending)
  list(POP_FRONT pending header)
  if(header IN_LIST copied)
    continue()
  endif()
  list(APPEND copied ${header})

  file(READ ${SOURCE}/${header} text)
  if(text MATCHES "#include <[^>]*[./][^>]*>")
    message(FATAL_ERROR "${header} is installed, so it may include only standard and project "
                        "headers, not ${CMAKE_MATCH_0}")
  endif()
  string(REGEX MATCHALL "#include \"[^\"]+" includes "${text}")
  list(TRANSFORM includes REPLACE "#include \"" "")
  list(APPEND pending ${includes})

  string(REPLACE "#include \"" "#include \"lifesearch/detail/" text "${text}")
  string(REPLACE "lifesearch/detail/include/" "" path "lifesearch/detail/${header}")
  file(WRITE ${DESTINATION}/${path} "${text}")
endwhile()
