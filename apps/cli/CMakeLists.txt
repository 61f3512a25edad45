file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lifelab_cli ${sources})
lifelab_group_by_folder(lifelab_cli ${sources})
# The other programs take all the objects but these.
set_source_files_properties(main.cpp view.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(lifelab_cli PRIVATE lifelab_internals CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(lifelab_cli PRIVATE ${common_headers})
set_target_properties(lifelab_cli PROPERTIES OUTPUT_NAME lifelab
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# They run once, and take several times as long to compile at full optimisation.
file(GLOB slow_sources CONFIGURE_DEPENDS parser.cpp *json.cpp)
set_source_files_properties(${slow_sources} PROPERTIES COMPILE_OPTIONS ${light_optimisation}
                                                       SKIP_PRECOMPILE_HEADERS ON)
install(TARGETS lifelab_cli)
