# A project of its own, which uses an installed lifelab:
#   cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=/where/lifelab/is
cmake_minimum_required(VERSION 3.22)
project(lifelab_examples LANGUAGES CXX)
enable_testing()

if(NOT TARGET lifelab::lifelab)  # it is there already if a larger project builds lifelab too
  find_package(lifelab REQUIRED)
endif()

function(add_example name expected_output)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE lifelab::lifelab)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected_output}")
endfunction()

add_example(tour "The zoo has 111 cells.*births.*Stable at generation.*block")
add_example(far_future "Generation 1099511627776: 183251938004 cells")
