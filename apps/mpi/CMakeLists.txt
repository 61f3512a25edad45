# Built only where there is an MPI.
set(MPI_CXX_SKIP_MPICXX ON)
if(NOT LIFELAB_SANITIZE MATCHES thread)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(NOT MPI_CXX_FOUND)
  message(STATUS "No MPI: lifelab-mpi is left out")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lifelab_mpi ${sources})
lifelab_compile_as_layer(lifelab_mpi)
# Not MPI::MPI_CXX: that brings along the flags that the MPI itself was built with.
target_include_directories(lifelab_mpi SYSTEM PRIVATE ${MPI_CXX_INCLUDE_DIRS})
target_compile_definitions(lifelab_mpi PRIVATE ${MPI_CXX_COMPILE_DEFINITIONS})
target_link_libraries(lifelab_mpi PRIVATE lifelab_common ${MPI_CXX_LIBRARIES})
set_target_properties(lifelab_mpi PROPERTIES OUTPUT_NAME lifelab-mpi INSTALL_RPATH_USE_LINK_PATH ON
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Not in the .deb, which would then need one particular MPI.
install(TARGETS lifelab_mpi COMPONENT mpi EXCLUDE_FROM_ALL)
