reduce_optimization()
add_directory_library(lifesearch_support)
target_include_directories(lifesearch_support PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(lifesearch_support PUBLIC Boost::headers Boost::iostreams
                      OpenMP::OpenMP_CXX)
