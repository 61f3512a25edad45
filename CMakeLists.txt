cmake_minimum_required(VERSION 3.22...3.25)

if(NOT CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE AND NOT DEFINED ENV{CXX})
  find_program(any_compiler NAMES c++ g++ clang++ NO_CACHE)
  if(NOT any_compiler)
    message(FATAL_ERROR "lifelab needs a C++20 compiler. On Debian or Ubuntu, install one with:\n"
                        "  sudo apt-get install g++\n")
  endif()
endif()

project(lifelab VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Conway's Game of Life: run any pattern, exactly and fast")

option(LIFELAB_CLI "Build the lifelab command" ${PROJECT_IS_TOP_LEVEL})
option(LIFELAB_PYTHON "Build the Python module; pip turns this on" OFF)
option(LIFELAB_STATIC "Link the programs against static archives, all but the C library's"
       ${PROJECT_IS_TOP_LEVEL})
option(LIFELAB_TESTS "Build the tests" OFF)
option(LIFELAB_WERROR "Treat warnings as errors" OFF)
option(LIFELAB_FUZZ "Build the fuzz targets with libFuzzer (Clang only)" OFF)
set(LIFELAB_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
set(LIFELAB_SOURCES "$ENV{LIFELAB_SOURCES}" CACHE PATH "A folder with libraries that would be fetched")
if(CMAKE_CROSSCOMPILING)  # the libraries that CMake would find are the build machine's
  set(LIFELAB_DEPENDENCIES fetch CACHE STRING "")
endif()
set(LIFELAB_DEPENDENCIES auto CACHE STRING
    "Where libraries come from: system, fetch, or auto, which fetches those that the system lacks")
if(NOT LIFELAB_DEPENDENCIES MATCHES "^(auto|system|fetch)$")
  message(FATAL_ERROR "LIFELAB_DEPENDENCIES is '${LIFELAB_DEPENDENCIES}', not auto, system or fetch")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
set(licenses_folder ${CMAKE_INSTALL_DOCDIR}/licenses)  # for the terms of what is linked in
if(SKBUILD)  # pip puts these on the PATH as they are, with no Python wrapper to slow their start
  set(CMAKE_INSTALL_BINDIR ${SKBUILD_SCRIPTS_DIR})
  set(licenses_folder ${SKBUILD_METADATA_DIR}/licenses)
endif()
include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

add_subdirectory(src)
if(LIFELAB_CLI)
  add_subdirectory(apps/common)
  add_subdirectory(apps/cli)
  add_subdirectory(apps/view)
endif()
if(LIFELAB_CLI AND NOT SKBUILD)
  add_subdirectory(apps/mpi)
endif()
if(LIFELAB_PYTHON)
  add_subdirectory(python)
endif()
if(LIFELAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  include(cmake/Package.cmake)
endif()
