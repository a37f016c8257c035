reduce_optimization()
add_directory_library(lifesearch_render)
target_link_libraries(lifesearch_render PUBLIC lifesearch_engine PRIVATE GIF::GIF)
