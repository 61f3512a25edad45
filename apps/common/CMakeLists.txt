# What lifelab, lifelab-view and lifelab-mpi share: options, output and signals.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(lifelab_common STATIC ${sources})
lifelab_compile_as_layer(lifelab_common)
target_include_directories(lifelab_common PUBLIC ..)
target_link_libraries(lifelab_common PUBLIC lifelab_internals PRIVATE lifelab::cli11 lifelab::json)
# The programs spend their time in the library, and compile a third faster like this.
target_compile_options(lifelab_common PUBLIC ${light_optimisation})

if(WIN32)  # each program gets the manifest, and needs no library beside it
  target_sources(lifelab_common INTERFACE ${PROJECT_SOURCE_DIR}/src/support/platform/windows/program.rc)
  if(MINGW AND LIFELAB_STATIC)
    target_link_options(lifelab_common INTERFACE -static)
  endif()
endif()
