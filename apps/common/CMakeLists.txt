# What lifelab, lifelab-view and lifelab-mpi share: options, output and signals.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(lifelab_common STATIC ${sources})
lifelab_group_by_folder(lifelab_common ${sources})
target_include_directories(lifelab_common PUBLIC ..)
target_link_libraries(lifelab_common PUBLIC lifelab_internals
                                     PRIVATE lifelab::cli11 lifelab::json)
target_precompile_headers(lifelab_common PRIVATE ${common_headers})
# They run once, and take several times as long to compile at full optimisation.
file(GLOB slow_sources CONFIGURE_DEPENDS options/parser.cpp output/*json.cpp)
set_source_files_properties(${slow_sources} PROPERTIES COMPILE_OPTIONS ${light_optimisation}
                                                       SKIP_PRECOMPILE_HEADERS ON)
