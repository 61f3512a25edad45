file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB editor_sources CONFIGURE_DEPENDS interactive/web/*.cpp)
list(REMOVE_ITEM sources ${editor_sources} ${CMAKE_CURRENT_SOURCE_DIR}/kernel/steps.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "support/platform/(posix|wasm)/")
elseif(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "support/platform/(posix|windows)/")
else()
  list(FILTER sources EXCLUDE REGEX "support/platform/(wasm|windows)/")
endif()
if(has_x86)
  list(FILTER sources EXCLUDE REGEX "machine_code_none")
else()
  list(FILTER sources EXCLUDE REGEX "machine_code_x86")
endif()

add_library(lifelab STATIC ${sources} ${fetched_objects})
add_library(lifelab::lifelab ALIAS lifelab)
lifelab_group_by_layer(lifelab ${sources})
target_compile_features(lifelab PUBLIC cxx_std_20)
target_include_directories(lifelab PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../include>
                                   PRIVATE .)
target_link_libraries(lifelab PRIVATE Threads::Threads $<BUILD_INTERFACE:lifelab_dependencies>
                                      ${installed_dependencies} ${CMAKE_DL_LIBS})
lifelab_embed(lifelab ${CMAKE_CURRENT_SOURCE_DIR}/render/encoders/html_player.js
                      ${CMAKE_CURRENT_SOURCE_DIR}/engine/gpu/kernels.cl)
target_precompile_headers(lifelab PRIVATE ${common_headers})
set_source_files_properties(support/version.cpp PROPERTIES
                            SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS LIFELAB_VERSION="${PROJECT_VERSION}")
if(LIFELAB_SOLVER)
  set_source_files_properties(search/sat/solver.cpp PROPERTIES
                              SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS LIFELAB_SOLVER)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC sees overflows that are none in Boost's shifts and its conversion to a string.
  set_source_files_properties(support/big_int.cpp PROPERTIES
                              COMPILE_OPTIONS "-Wno-array-bounds;-Wno-stringop-overread;-Wno-aggressive-loop-optimizations")
endif()

# For the front ends and tests of this tree, which also use the private headers.
add_library(lifelab_internals INTERFACE)
target_include_directories(lifelab_internals INTERFACE .)
target_link_libraries(lifelab_internals INTERFACE lifelab lifelab_fmt)
if(link_statically)
  # The Python module must share libgcc with the C library, which unwinds exiting threads with it.
  target_link_options(lifelab_internals INTERFACE -static-libstdc++ LINKER:--gc-sections
                      $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-static-libgcc>)
endif()

# The editor's host is apart, so that the command builds without it.
add_library(lifelab_editor STATIC EXCLUDE_FROM_ALL ${editor_sources})
lifelab_group_by_layer(lifelab_editor ${editor_sources})
file(GLOB page CONFIGURE_DEPENDS interactive/page/*.js interactive/page/*.css interactive/page/*.html)
list(FILTER page EXCLUDE REGEX "/(site|life_lab|worker_transport)\\.js$")  # only the site uses these
lifelab_embed_table(lifelab_editor page_files ${page})
target_link_libraries(lifelab_editor PUBLIC lifelab_internals PRIVATE lifelab_dependencies)
target_precompile_headers(lifelab_editor REUSE_FROM lifelab)

if(WIN32)
  target_link_libraries(lifelab PRIVATE bcrypt psapi)
endif()
# Before Xcode 26, Apple's library has std::stop_token and std::jthread only with this.
target_compile_options(lifelab PUBLIC $<$<CXX_COMPILER_ID:AppleClang>:-fexperimental-library>)

include(kernel/Kernels.cmake)
lifelab_add_kernels(lifelab)
