# What lifelab, lifelab-view and lifelab-mpi share: options, output and signals.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# These run once, and take several times as long to compile at full optimisation.
file(GLOB slow_sources CONFIGURE_DEPENDS options/parser.cpp output/json.cpp)
list(REMOVE_ITEM sources ${slow_sources})
add_library(lifelab_common_slow OBJECT ${slow_sources})
lifelab_group_by_folder(lifelab_common_slow ${slow_sources})
target_include_directories(lifelab_common_slow PRIVATE ..)
target_link_libraries(lifelab_common_slow PRIVATE lifelab_internals lifelab::cli11 lifelab::json)
target_compile_options(lifelab_common_slow PRIVATE ${light_optimisation})

add_library(lifelab_common STATIC ${sources} $<TARGET_OBJECTS:lifelab_common_slow>)
lifelab_group_by_folder(lifelab_common ${sources})
target_include_directories(lifelab_common PUBLIC ..)
target_link_libraries(lifelab_common PUBLIC lifelab_internals)
target_precompile_headers(lifelab_common PRIVATE ${common_headers})

if(WIN32)  # each program gets the manifest, and needs no library beside it
  target_sources(lifelab_common INTERFACE ${PROJECT_SOURCE_DIR}/src/support/platform/windows/program.rc)
  if(MINGW AND LIFELAB_STATIC)
    target_link_options(lifelab_common INTERFACE -static)
  endif()
endif()
