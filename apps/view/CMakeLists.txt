# The server is a program of its own, so that `lifelab` starts without it. It is linked from the
# command's object files, but with a `view` that serves, so both read their options alike.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lifelab_view ${sources}
               "$<FILTER:$<TARGET_OBJECTS:lifelab_cli>,EXCLUDE,/view\\.cpp>")
add_dependencies(lifelab_view lifelab_cli)
target_include_directories(lifelab_view PRIVATE ..)
target_link_libraries(lifelab_view PRIVATE lifelab_internals Boost::headers)
set_target_properties(lifelab_view PROPERTIES OUTPUT_NAME lifelab-view
                                              RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Beast takes twice as long to compile at full optimisation, and its time is spent in the kernel.
set_source_files_properties(server.cpp PROPERTIES COMPILE_OPTIONS ${light_optimisation})
install(TARGETS lifelab_view)
