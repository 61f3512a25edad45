find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB public_headers CONFIGURE_DEPENDS ../include/lifelab/*.hpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "kernel/steps\\.cpp$")

add_library(lifelab STATIC ${sources})
add_library(lifelab::lifelab ALIAS lifelab)
target_sources(lifelab PUBLIC FILE_SET HEADERS BASE_DIRS ../include FILES ${public_headers})
target_compile_features(lifelab PUBLIC cxx_std_20)
target_include_directories(lifelab PRIVATE .)
target_link_libraries(lifelab PRIVATE fmt::fmt ZLIB::ZLIB PNG::PNG GIF::GIF md Threads::Threads
                                      $<BUILD_INTERFACE:Boost::headers>
                                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS *.js *.css *.html)
lifelab_embed(lifelab ${web_files})
target_precompile_headers(lifelab PRIVATE ${common_headers})
set_source_files_properties(support/version.cpp PROPERTIES
                            SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS LIFELAB_VERSION="${PROJECT_VERSION}")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 sees an overflow that is none in Boost's conversion to a string.
  set_source_files_properties(support/big_int.cpp PROPERTIES
                              COMPILE_OPTIONS "-Wno-array-bounds;-Wno-stringop-overread")
endif()

# For the front ends and tests of this tree, which also use the private headers.
add_library(lifelab_internals INTERFACE)
target_include_directories(lifelab_internals INTERFACE .)
target_link_libraries(lifelab_internals INTERFACE lifelab fmt::fmt)

include(kernel/Kernels.cmake)
lifelab_add_kernels(lifelab)
