file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(lifelab_cli ${sources})
lifelab_compile_as_layer(lifelab_cli)
target_link_libraries(lifelab_cli PRIVATE lifelab_common)
set_target_properties(lifelab_cli PROPERTIES OUTPUT_NAME lifelab
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS lifelab_cli COMPONENT programs)

# `bench/run --gpu` times `run_batch` with this, since the command has no batches.
if(EXISTS ${PROJECT_SOURCE_DIR}/bench)
  add_executable(bench_batch EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/drivers/batch.cpp)
  target_link_libraries(bench_batch PRIVATE lifelab_internals)
  set_target_properties(bench_batch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
