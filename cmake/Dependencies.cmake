# Defines the target lifelab::NAME for each library that the build needs. It is the system's copy if
# there is one that is new enough, and otherwise the pinned one of Fetch.cmake.
include(${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake)

set(wanted boost fmt json fast_float opencl z png jpeg gif md utf8proc)
if(has_x86)
  list(APPEND wanted xbyak)
endif()
if(LIFELAB_CLI)
  list(APPEND wanted cli11)
endif()
if(LIFELAB_TESTS)
  list(APPEND wanted gtest)
endif()

# Loading shared libraries would take most of the time of a short command.
if(LIFELAB_STATIC AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT LIFELAB_SANITIZE)
  set(link_statically TRUE)
endif()

macro(lifelab_find_package name target package)
  if(${name} IN_LIST wanted)
    find_package(${package} ${ARGN} CONFIG QUIET)
    if(${package}_FOUND AND TARGET ${target})
      add_library(lifelab::${name} INTERFACE IMPORTED)
      target_link_libraries(lifelab::${name} INTERFACE ${target})
    endif()
  endif()
endmacro()

function(lifelab_find_library name header)
  # A system's archives are compiled for programs, and cannot go into a Python module.
  if(link_statically AND NOT LIFELAB_PYTHON)
    set(archive lib${name}.a)
  endif()
  find_library(lifelab_library NAMES ${archive} ${name} NO_CACHE)
  find_path(lifelab_headers ${header} NO_CACHE)
  if(lifelab_library AND lifelab_headers)
    add_library(lifelab::${name} UNKNOWN IMPORTED)
    set_target_properties(lifelab::${name} PROPERTIES IMPORTED_LOCATION ${lifelab_library}
                          INTERFACE_INCLUDE_DIRECTORIES ${lifelab_headers})
  endif()
endfunction()

find_package(Threads REQUIRED)
if(LIFELAB_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
                                                ${SKBUILD_SABI_COMPONENT})
endif()

if(NOT LIFELAB_DEPENDENCIES STREQUAL "fetch")
  lifelab_find_package(boost Boost::headers Boost 1.74)
  lifelab_find_package(fmt fmt::fmt fmt 9)
  lifelab_find_package(json nlohmann_json::nlohmann_json nlohmann_json 3.11)
  lifelab_find_package(fast_float FastFloat::fast_float FastFloat)
  lifelab_find_package(opencl OpenCL::Headers OpenCLHeaders)
  lifelab_find_package(cli11 CLI11::CLI11 CLI11 2.1)
  lifelab_find_package(xbyak xbyak::xbyak xbyak)
  lifelab_find_package(gtest GTest::gmock_main GTest 1.11)
  lifelab_find_library(z zlib.h)
  if(TARGET lifelab::z)  # the system's libpng needs the system's zlib
    lifelab_find_library(png png.h)
  endif()
  lifelab_find_library(jpeg jpeglib.h)
  lifelab_find_library(gif gif_lib.h)
  lifelab_find_library(md sha2.h)
  lifelab_find_library(utf8proc utf8proc.h)
  lifelab_find_library(cadical cadical.hpp)
endif()

set(fetched "")
foreach(name ${wanted})
  if(NOT TARGET lifelab::${name})
    list(APPEND fetched ${name})
  endif()
endforeach()
# The solver alone is no reason to download anything, unless it is asked for.
if(LIFELAB_SOLVER STREQUAL "auto" AND NOT TARGET lifelab::cadical
   AND (NOT fetched OR LIFELAB_DEPENDENCIES STREQUAL "system"))
  message(STATUS "lifelab: CaDiCaL is missing, so `predecessor` is left out; see docs/install.md")
  set(LIFELAB_SOLVER OFF)
endif()
if(LIFELAB_SOLVER AND NOT TARGET lifelab::cadical)
  list(APPEND fetched cadical)
endif()
if(fetched AND LIFELAB_DEPENDENCIES STREQUAL "system")
  list(JOIN fetched ", " missing)
  message(FATAL_ERROR "These libraries are missing or too old, and LIFELAB_DEPENDENCIES=system "
                      "forbids fetching them: ${missing}. docs/install.md names their packages.")
endif()
if(fetched MATCHES "(^|;)(z|png|jpeg|gif|md|utf8proc)(;|$)")
  enable_language(C)
endif()
foreach(name ${fetched})
  cmake_language(CALL lifelab_fetch_${name})
endforeach()

# Systems have no archive of fmt. Its header-only form adds seconds to every file, so the version
# that Debian 12 has is compiled once instead.
add_library(lifelab_fmt INTERFACE)
if(NOT link_statically OR fmt IN_LIST fetched)
  target_link_libraries(lifelab_fmt INTERFACE lifelab::fmt)
elseif(fmt_VERSION_MAJOR EQUAL 9)
  add_library(lifelab_fmt_archive STATIC ${CMAKE_CURRENT_LIST_DIR}/fmt_archive.cpp)
  target_include_directories(lifelab_fmt_archive SYSTEM PUBLIC
                             $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_options(lifelab_fmt_archive PRIVATE ${light_optimisation})
  target_compile_definitions(lifelab_fmt_archive PUBLIC
                             $<TARGET_PROPERTY:fmt::fmt,INTERFACE_COMPILE_DEFINITIONS>)
  target_link_libraries(lifelab_fmt INTERFACE lifelab_fmt_archive)
else()
  target_link_libraries(lifelab_fmt INTERFACE fmt::fmt-header-only)
endif()
if(fmt_VERSION_MAJOR GREATER_EQUAL 12 AND NOT fmt IN_LIST fetched)
  # Keeps fmt::format in <fmt/core.h>, which older versions compile much faster than format.h.
  target_compile_definitions(lifelab_fmt INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()

# What the library links in this tree.
add_library(lifelab_dependencies INTERFACE)
target_link_libraries(lifelab_dependencies INTERFACE lifelab_fmt lifelab::png lifelab::jpeg
                      lifelab::gif lifelab::md lifelab::utf8proc lifelab::z lifelab::boost
                      lifelab::json lifelab::fast_float lifelab::opencl)

if(has_x86)
  target_link_libraries(lifelab_dependencies INTERFACE lifelab::xbyak)
endif()

# What was fetched becomes part of the library's archive. For the rest, an installed library links
# its user's copies.
set(compiled fmt png jpeg gif md utf8proc z)
set(installed_names fmt::fmt PNG::PNG JPEG::JPEG GIF::GIF md utf8proc ZLIB::ZLIB)
if(LIFELAB_SOLVER)
  target_link_libraries(lifelab_dependencies INTERFACE lifelab::cadical)
  list(APPEND compiled cadical)
  list(APPEND installed_names cadical)
endif()
set(fetched_objects "")
set(installed_dependencies "")
foreach(name installed IN ZIP_LISTS compiled installed_names)
  if(name IN_LIST fetched)
    list(APPEND fetched_objects $<TARGET_OBJECTS:lifelab_fetched_${name}>)
  else()
    list(APPEND installed_dependencies $<INSTALL_INTERFACE:${installed}>)
  endif()
endforeach()
