# The engines and their tests alone, for another processor. The libraries that they need here are
# all headers or source, so the host's packages serve and none for Arm has to be installed.
cmake_minimum_required(VERSION 3.25)
project(lifelab_neon_tests LANGUAGES C CXX)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
foreach(library gtest gmock)
  target_compile_options(${library} PRIVATE -O0)
endforeach()
include(${root}/cmake/Options.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/support/*.cpp ${root}/src/world/*.cpp
     ${root}/src/kernel/*.cpp ${root}/src/engine/*.cpp ${root}/tests/testing/*.cpp)
list(FILTER sources EXCLUDE REGEX "(steps|version|machine_code_x86|platform/(wasm|windows)/.*)\\.cpp$")
file(GLOB tests CONFIGURE_DEPENDS ${root}/tests/engine/*_test.cpp)
list(FILTER tests EXCLUDE REGEX "simulation_test")  # it needs the readers
add_executable(engine_tests ${sources} ${tests} no_files.cpp)
lifelab_group_by_layer(engine_tests ${sources})
set_source_files_properties(${tests} PROPERTIES UNITY_GROUP tests)
target_include_directories(engine_tests PRIVATE ${root}/include ${root}/src ${root}/tests)
include(${root}/cmake/Embed.cmake)
lifelab_embed(engine_tests ${root}/src/engine/gpu/kernels.cl)
target_compile_definitions(engine_tests PRIVATE FMT_HEADER_ONLY)
target_link_libraries(engine_tests PRIVATE GTest::gmock_main)
target_precompile_headers(engine_tests PRIVATE ${common_headers})

include(${root}/src/kernel/Kernels.cmake)
lifelab_add_kernels(engine_tests)

enable_testing()
lifelab_add_test_in_halves(engines engine_tests)
