file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lifesearch-mpi ${sources})
target_link_libraries(lifesearch-mpi PRIVATE lifesearch_cli MPI::MPI_CXX)
install(TARGETS lifesearch-mpi COMPONENT mpi)
