# `cpack -G DEB` creates one package per install component, so only lifesearch-mpi depends on MPI.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the lifesearch authors")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME lifesearch)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Simulates every seed that fits a box, on a grid or the plane, and reports the records.")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME lifesearch-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "Distributes one search over the machines of a cluster.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "lifesearch (= ${PROJECT_VERSION}), openmpi-bin")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME liblifesearch-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "Headers and static libraries for find_package(lifesearch).")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "libboost-iostreams-dev, libgif-dev, libhwy-dev, nlohmann-json3-dev, ocl-icd-opencl-dev")

include(CPack)
