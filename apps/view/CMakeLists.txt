# The server is a program of its own, so that `lifelab` starts without it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lifelab_view ${sources})
lifelab_compile_as_layer(lifelab_view)
target_link_libraries(lifelab_view PRIVATE lifelab_common lifelab_editor lifelab::boost)
set_target_properties(lifelab_view PROPERTIES OUTPUT_NAME lifelab-view
                                              RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  target_link_libraries(lifelab_view PRIVATE ws2_32 mswsock)
endif()
install(TARGETS lifelab_view COMPONENT programs)
