# Compiler options for every target of this project, and for none of its users'.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND NOT EMSCRIPTEN)
  set(has_x86 TRUE)
endif()

# Precompiled: they are most of what an ordinary file of this project asks of the compiler.
set(common_headers <algorithm> <filesystem> <functional> <map> <memory> <optional> <span>
                   <stop_token> <string> <thread> <unordered_map> <vector> <fmt/core.h>)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these falsely inside std::string, std::optional and its own intrinsics.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized)
endif()
if(LIFELAB_WERROR)
  add_compile_options(-Werror)
endif()

if(LIFELAB_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
set(light_optimisation $<$<CONFIG:Release>:-O1>)  # for files that are slow to compile and quick to run
if(LIFELAB_SANITIZE)
  set(light_optimisation -O0)
  add_compile_options(-fsanitize=${LIFELAB_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${LIFELAB_SANITIZE})
  if(LIFELAB_SANITIZE MATCHES thread)
    add_compile_definitions(LIFELAB_THREAD_SANITIZER)
  endif()
endif()

# Registers a GoogleTest program as two tests that can run side by side. The rest is its command.
function(lifelab_add_test_in_halves name)
  foreach(half 0 1)
    add_test(NAME ${name}-${half} COMMAND ${ARGN})
    set_property(TEST ${name}-${half} PROPERTY ENVIRONMENT GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=${half})
  endforeach()
endfunction()

# Most of the time for a file goes into headers and templates that it shares with its neighbors. So
# builds from nothing set CMAKE_UNITY_BUILD, which this makes compile each layer, such as
# src/engine/ or apps/cli/, as one file.
function(lifelab_group_by_layer target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    file(RELATIVE_PATH path ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.. ${source})
    string(REGEX REPLACE "^[^/]*/([^/]*)/.*" "\\1" layer ${path})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer})
  endforeach()
endfunction()
# For a target of one layer, where a precompiled header pays only if its files are compiled singly.
function(lifelab_compile_as_layer target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${target} PRIVATE ${ARGN} ${common_headers})
  endif()
endfunction()
if(CMAKE_UNITY_BUILD)
  add_compile_options(-Wno-shadow)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(--param=ggc-min-heapsize=524288)  # GCC collects no garbage below 512 MB
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
  endif()
endif()
