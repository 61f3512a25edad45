# Finds what the build needs, and names all that is missing at once.
set(missing "")

macro(lifelab_find_package debian_package name)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND missing ${debian_package})
  endif()
endmacro()

# Defines lifelab::NAME for a C library, from its static archive if that is wanted and there.
function(lifelab_find_library debian_package name header)
  if(link_statically)
    set(archive lib${name}.a)
  endif()
  find_library(library NAMES ${archive} ${name} NO_CACHE)
  find_path(headers ${header} NO_CACHE)
  if(NOT library OR NOT headers)
    set(missing ${missing} ${debian_package} PARENT_SCOPE)
    return()
  endif()
  add_library(lifelab::${name} UNKNOWN IMPORTED)
  set_target_properties(lifelab::${name} PROPERTIES IMPORTED_LOCATION ${library}
                                                    INTERFACE_INCLUDE_DIRECTORIES ${headers})
endfunction()

# Loading shared libraries would take most of the time of a short command.
if(LIFELAB_STATIC AND LINUX AND NOT LIFELAB_SANITIZE)
  set(link_statically TRUE)
endif()

find_package(Threads REQUIRED)
lifelab_find_package(libboost-dev Boost 1.74)
lifelab_find_package(libfmt-dev fmt 9)
lifelab_find_package(nlohmann-json3-dev nlohmann_json 3.11)
lifelab_find_library(zlib1g-dev z zlib.h)
lifelab_find_library(libpng-dev png png.h)
lifelab_find_library(libgif-dev gif gif_lib.h)
lifelab_find_library(libmd-dev md sha2.h)
if(LIFELAB_CLI)
  lifelab_find_package(libcli11-dev CLI11 2.1)
endif()
if(LIFELAB_PYTHON)
  lifelab_find_package(python3-dev Python 3.10 COMPONENTS Interpreter Development.Module)
endif()
if(LIFELAB_TESTS)
  lifelab_find_package("libgtest-dev;libgmock-dev" GTest)
endif()

if(missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR "lifelab needs system packages that are missing or too old. "
                      "On Debian or Ubuntu, install them with:\n"
                      "  sudo apt-get install ${missing}\n")
endif()

# fmt comes without an archive. Its header-only form adds seconds to every file, so the version
# that Debian 12 has is compiled once instead.
add_library(lifelab_fmt INTERFACE)
if(NOT link_statically)
  target_link_libraries(lifelab_fmt INTERFACE fmt::fmt)
elseif(fmt_VERSION_MAJOR EQUAL 9)
  add_library(lifelab_fmt_archive STATIC ${CMAKE_CURRENT_LIST_DIR}/fmt_archive.cpp)
  target_include_directories(lifelab_fmt_archive SYSTEM PUBLIC
                             $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(lifelab_fmt_archive PUBLIC
                             $<TARGET_PROPERTY:fmt::fmt,INTERFACE_COMPILE_DEFINITIONS>)
  target_link_libraries(lifelab_fmt INTERFACE lifelab_fmt_archive)
else()
  target_link_libraries(lifelab_fmt INTERFACE fmt::fmt-header-only)
endif()

# What the library links in this tree. Once installed, it links its user's copies.
add_library(lifelab_dependencies INTERFACE)
target_link_libraries(lifelab_dependencies INTERFACE lifelab_fmt lifelab::png lifelab::gif lifelab::md
                      lifelab::z Boost::headers nlohmann_json::nlohmann_json)
set(installed_dependencies fmt::fmt PNG::PNG GIF::GIF md ZLIB::ZLIB)
list(TRANSFORM installed_dependencies REPLACE ".+" "$<INSTALL_INTERFACE:\\0>")
