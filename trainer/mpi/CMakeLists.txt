set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)

add_library(afterstate_mpi MODULE messenger.cpp)
target_include_directories(afterstate_mpi PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(afterstate_mpi PRIVATE MPI::MPI_CXX)
if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set_target_properties(afterstate_mpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY
                                                  "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/../lib/afterstate")
endif()
add_dependencies(afterstate afterstate_mpi)
# MPI itself is not installed with it, since that has to be the one that the launcher belongs to.
set_target_properties(afterstate_mpi PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS afterstate_mpi DESTINATION lib/afterstate)
