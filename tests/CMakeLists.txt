file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp testing/*.cpp)
if(LIFELAB_SANITIZE STREQUAL thread)  # these folders have no threads to check
  list(FILTER sources EXCLUDE REGEX "/(format|render|world)/[^/]*$")
endif()
add_executable(lifelab_tests ${sources})
lifelab_group_by_layer(lifelab_tests ${sources})
target_include_directories(lifelab_tests PRIVATE .)
target_link_libraries(lifelab_tests PRIVATE lifelab_editor lifelab::gtest lifelab::json)
target_compile_definitions(lifelab_tests PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_options(lifelab_tests PRIVATE -O0)  # their time is spent in the library
target_precompile_headers(lifelab_tests PRIVATE ${common_headers} <random> <set> <gmock/gmock.h>)

add_test(NAME engines COMMAND lifelab_tests --gtest_filter=Engines.*)
set(not_in_library Engines.*)
if(LIFELAB_SANITIZE STREQUAL thread)  # slow there, and other tests start the same threads
  string(APPEND not_in_library :Flight.*:Sequence.*:Series.*:SmallStack.HoldsPictures:SmallStack.HoldsStreamLife
         :SmallStack.HoldsWorldsWithStates:Objects.*:Separation.*:Names.*:Identify.*:Marks.*:SpaceshipSearch.*)
endif()
lifelab_add_test_in_halves(library lifelab_tests --gtest_filter=-${not_in_library})
if(LIFELAB_SANITIZE)
  set_property(TEST engines PROPERTY ENVIRONMENT LIFELAB_SANITIZED=${LIFELAB_SANITIZE})
endif()

# A function that a kernel's object file shares with others could run on a processor without its
# instructions.
foreach(kernel avx2 avx512)
  if(TARGET kernel_${kernel} AND NOT LIFELAB_SANITIZE)
    add_test(NAME ${kernel}_shares_no_code
             COMMAND ${CMAKE_NM} --defined-only --demangle $<TARGET_OBJECTS:kernel_${kernel}>)
    set_tests_properties(${kernel}_shares_no_code PROPERTIES FAIL_REGULAR_EXPRESSION " [TW] ")
  endif()
endforeach()

add_subdirectory(compatibility)
if(NOT LIFELAB_SANITIZE STREQUAL thread)
  add_subdirectory(fuzz)
endif()

if(LIFELAB_CLI)
  # cli/test_gpu.py runs this under several OpenCL drivers.
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT LIFELAB_SANITIZE)
    add_executable(gpu_tests gpu/against_reference.cpp testing/dice.cpp)
    target_include_directories(gpu_tests PRIVATE .)
    target_link_libraries(gpu_tests PRIVATE lifelab_internals lifelab::gtest)
    target_compile_options(gpu_tests PRIVATE -O0)
    add_dependencies(gpu_tests bench_batch)
  endif()

  find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
  file(GLOB suites CONFIGURE_DEPENDS test_*.py cli/test_*.py)
  if(LIFELAB_SANITIZE)  # too slow there, or about memory
    list(FILTER suites EXCLUDE REGEX "test_(bench|docs.*|golly_patterns|lifewiki|memory|.*_at_scale)\\.py$")
  endif()
  if(LIFELAB_SANITIZE STREQUAL thread)  # it cannot follow the driver's threads
    list(FILTER suites EXCLUDE REGEX "test_gpu")
  endif()
  foreach(file ${suites})
    string(REGEX REPLACE ".*/test_(.*)\\.py$" "\\1" suite ${file})
    add_test(NAME ${suite} COMMAND ${PYTEST} -q -rs ${file})
    set_tests_properties(${suite} PROPERTIES ENVIRONMENT LIFELAB=$<TARGET_FILE:lifelab_cli>
                                             SKIP_REGULAR_EXPRESSION "^s+ .* [0-9]+ skipped in")
    if(LIFELAB_SANITIZE)
      set_property(TEST ${suite} APPEND PROPERTY ENVIRONMENT LIFELAB_SANITIZED=1)
    endif()
  endforeach()
endif()

# The interpreter is not built with the sanitizers, so their runtime is loaded ahead of it. The C++
# library must be there too, for the runtime to follow exceptions. Python keeps objects to its end.
if(LIFELAB_PYTHON AND LIFELAB_SANITIZE MATCHES address)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
                  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(GLOB suites CONFIGURE_DEPENDS python/test_*.py)
  list(FILTER suites EXCLUDE REGEX "test_(documents|installation)\\.py$")  # these need a wheel
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -m pytest -q --capture=sys ${suites})
  set_property(TEST python PROPERTY ENVIRONMENT LD_PRELOAD=${runtime}:libstdc++.so.6 PYTHONMALLOC=malloc
               ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
