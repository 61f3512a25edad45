# The pinned version of each library, and how to compile the part of it that lifelab uses. Their own
# build systems are not run: two have none for CMake, and the rest would add options, targets and
# installed files to a user's project. scripts/local-sources names the same versions.
#
# The downloads total about 60 MB, most of it Boost. The hashes of Boost, CLI11, fmt, GoogleTest and
# zlib come from other projects. The rest are checked against Debian's copies of the archives.
include(FetchContent)

# Sets `source` to the library's folder, and defines lifelab::NAME with the headers in HEADERS.
# LIFELAB_SOURCES may hold PROJECT-VERSION, as a folder or as the archive that URL gives.
function(lifelab_fetch name project version)
  cmake_parse_arguments(arg "" "URL;SHA256;TERMS" "HEADERS" ${ARGN})
  string(REPLACE "<version>" ${version} url ${arg_URL})
  if(LIFELAB_SOURCES)
    file(GLOB local ${LIFELAB_SOURCES}/${project}-${version}
                    ${LIFELAB_SOURCES}/${project}-${version}.tar.*)
    if(local)
      list(GET local 0 url)
    endif()
  endif()
  message(STATUS "lifelab: taking ${project} ${version} from ${url}")
  if(IS_DIRECTORY ${url})
    set(source ${url})
  else()
    FetchContent_Declare(lifelab_${name} URL ${url} URL_HASH SHA256=${arg_SHA256}
                         SOURCE_SUBDIR no-such-folder)
    FetchContent_MakeAvailable(lifelab_${name})
    set(source ${lifelab_${name}_SOURCE_DIR})
  endif()
  set(source ${source} PARENT_SCOPE)

  add_library(lifelab::${name} INTERFACE IMPORTED)
  list(TRANSFORM arg_HEADERS PREPEND ${source}/)
  target_include_directories(lifelab::${name} INTERFACE ${arg_HEADERS})
  if(arg_TERMS AND PROJECT_IS_TOP_LEVEL)
    install(FILES ${source}/${arg_TERMS} DESTINATION ${licenses_folder} RENAME ${project}.txt
            COMPONENT programs)
  endif()
endfunction()

# Compiles files of the library that was just fetched as lifelab_fetched_NAME.
function(lifelab_compile name kind)
  list(TRANSFORM ARGN PREPEND ${source}/)
  add_library(lifelab_fetched_${name} ${kind} EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(lifelab_fetched_${name} PRIVATE
                             $<TARGET_PROPERTY:lifelab::${name},INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(lifelab_fetched_${name} PRIVATE
                             $<TARGET_PROPERTY:lifelab::${name},INTERFACE_COMPILE_DEFINITIONS>)
  target_compile_options(lifelab_fetched_${name} PRIVATE -w)
  set_target_properties(lifelab_fetched_${name} PROPERTIES UNITY_BUILD OFF C_VISIBILITY_PRESET hidden
                                                           EXPORT_COMPILE_COMMANDS OFF)
endfunction()

function(lifelab_fetch_boost)
  lifelab_fetch(boost boost 1.88.0 HEADERS . TERMS LICENSE_1_0.txt
    URL https://github.com/boostorg/boost/releases/download/boost-<version>/boost-<version>-b2-nodocs.tar.xz
    SHA256 ad9ce2c91bc0977a7adc92d51558f3b9c53596bb88246a280175ebb475da1762)
endfunction()

function(lifelab_fetch_cli11)
  lifelab_fetch(cli11 cli11 2.4.1 HEADERS include TERMS LICENSE
    URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v<version>.tar.gz
    SHA256 73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58)
endfunction()

function(lifelab_fetch_json)
  lifelab_fetch(json json 3.11.3 HEADERS single_include TERMS LICENSE.MIT
    URL https://github.com/nlohmann/json/archive/refs/tags/v<version>.tar.gz
    SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
endfunction()

function(lifelab_fetch_fast_float)
  lifelab_fetch(fast_float fast_float 8.0.0 HEADERS include TERMS LICENSE-MIT
    URL https://github.com/fastfloat/fast_float/archive/refs/tags/v<version>.tar.gz
    SHA256 f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d)
endfunction()

function(lifelab_fetch_fmt)
  lifelab_fetch(fmt fmt 10.1.1 HEADERS include TERMS LICENSE.rst
    URL https://github.com/fmtlib/fmt/archive/refs/tags/<version>.tar.gz
    SHA256 78b8c0a72b1c35e4443a7e308df52498252d1cefc2b08c9a97bc9ee6cfe61f8b)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    # Clang 20 and later reject this version's check of format strings at compile time.
    target_compile_definitions(lifelab::fmt INTERFACE FMT_CONSTEVAL=)
  endif()
  lifelab_compile(fmt OBJECT src/format.cc)
endfunction()

function(lifelab_fetch_opencl)
  lifelab_fetch(opencl opencl-headers 2024.10.24 HEADERS . TERMS LICENSE
    URL https://github.com/KhronosGroup/OpenCL-Headers/archive/refs/tags/v<version>.tar.gz
    SHA256 159f2a550592bae49859fee83d372acd152328fdf95c0dcd8b9409f8fad5db93)
endfunction()

function(lifelab_fetch_xbyak)
  lifelab_fetch(xbyak xbyak 7.24.2 HEADERS . TERMS COPYRIGHT
    URL https://github.com/herumi/xbyak/tarball/v<version>
    SHA256 0e051735f9c51d3f90b6adda21bed79b2c52f0d753980ef0e594dba73b9c4e3e)
endfunction()

function(lifelab_fetch_z)
  lifelab_fetch(z zlib 1.3.1 HEADERS . TERMS LICENSE
    URL https://github.com/madler/zlib/releases/download/v<version>/zlib-<version>.tar.gz
    SHA256 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
  # The prefix keeps this copy apart from a zlib that the library's user links.
  target_compile_definitions(lifelab::z INTERFACE Z_PREFIX)
  lifelab_compile(z OBJECT adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c
                  trees.c uncompr.c zutil.c)
endfunction()

function(lifelab_fetch_png)
  lifelab_fetch(png libpng 1.6.48 HEADERS . TERMS LICENSE
    URL https://github.com/pnggroup/libpng/archive/refs/tags/v<version>.tar.gz
    SHA256 b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0)
  set(generated ${PROJECT_BINARY_DIR}/fetched/png)
  configure_file(${source}/scripts/pnglibconf.h.prebuilt ${generated}/pnglibconf.h COPYONLY)
  target_include_directories(lifelab::png INTERFACE ${generated})
  lifelab_compile(png OBJECT png.c pngerror.c pngget.c pngmem.c pngread.c pngrio.c pngrtran.c
                  pngrutil.c pngset.c pngtrans.c pngwio.c pngwrite.c pngwtran.c pngwutil.c)
  target_link_libraries(lifelab_fetched_png PRIVATE lifelab::z)
  # Its SIMD code would need more files for each processor, and gains little.
  target_compile_definitions(lifelab_fetched_png PRIVATE PNG_ARM_NEON_OPT=0 PNG_POWERPC_VSX_OPT=0)
endfunction()

function(lifelab_fetch_jpeg)
  lifelab_fetch(jpeg libjpeg-turbo 2.1.5 HEADERS . TERMS README.ijg
    URL https://github.com/libjpeg-turbo/libjpeg-turbo/archive/refs/tags/<version>.tar.gz
    SHA256 254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c)
  set(generated ${PROJECT_BINARY_DIR}/fetched/jpeg)
  set(VERSION 2.1.5)
  set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
  set(JPEG_LIB_VERSION 62)
  set(BITS_IN_JSAMPLE 8)
  set(D_ARITH_CODING_SUPPORTED 1)
  set(MEM_SRCDST_SUPPORTED 1)
  set(WITH_SIMD 0)  # it would need an assembler
  set(INLINE __inline)
  set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
  foreach(header jconfig.h jconfigint.h jversion.h)
    configure_file(${source}/${header}.in ${generated}/${header})
  endforeach()
  target_include_directories(lifelab::jpeg INTERFACE ${generated})
  # Only the decoder.
  lifelab_compile(jpeg OBJECT jaricom.c jcomapi.c jdapimin.c jdapistd.c jdarith.c jdatasrc.c
                  jdcoefct.c jdcolor.c jddctmgr.c jdhuff.c jdinput.c jdmainct.c jdmarker.c jdmaster.c
                  jdmerge.c jdphuff.c jdpostct.c jdsample.c jerror.c jidctflt.c jidctfst.c jidctint.c
                  jidctred.c jmemmgr.c jmemnobs.c jquant1.c jquant2.c jsimd_none.c jutils.c)
endfunction()

function(lifelab_fetch_gif)
  lifelab_fetch(gif giflib 5.2.2 HEADERS . TERMS COPYING
    URL https://downloads.sourceforge.net/project/giflib/giflib-5.x/giflib-<version>.tar.gz
    SHA256 be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb)
  lifelab_compile(gif OBJECT dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c
                  openbsd-reallocarray.c)
endfunction()

function(lifelab_fetch_md)
  lifelab_fetch(md libmd 1.1.0 HEADERS include TERMS COPYING
    URL https://archive.hadrons.org/software/libmd/libmd-<version>.tar.xz
    SHA256 1bd6aa42275313af3141c7cf2e5b964e8b1fd488025caf2f971f43b00776b332)
  set(generated ${PROJECT_BINARY_DIR}/fetched/md)
  string(COMPARE EQUAL "${CMAKE_C_BYTE_ORDER}" BIG_ENDIAN WORDS_BIGENDIAN)
  file(CONFIGURE OUTPUT ${generated}/config.h CONTENT "#cmakedefine WORDS_BIGENDIAN\n")
  lifelab_compile(md OBJECT src/md5.c src/sha2.c)
  target_include_directories(lifelab_fetched_md PRIVATE ${generated})
endfunction()

function(lifelab_fetch_utf8proc)
  lifelab_fetch(utf8proc utf8proc 2.9.0 HEADERS . TERMS LICENSE.md
    URL https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v<version>.tar.gz
    SHA256 18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1)
  target_compile_definitions(lifelab::utf8proc INTERFACE UTF8PROC_STATIC)
  lifelab_compile(utf8proc OBJECT utf8proc.c)
endfunction()

function(lifelab_fetch_cadical)
  lifelab_fetch(cadical cadical 1.7.4 HEADERS src TERMS LICENSE
    URL https://github.com/arminbiere/cadical/archive/refs/tags/rel-<version>.tar.gz
    SHA256 866c8a1332ff1ad5dc7ad403bdef3164420f3f947816b5c9509aad1d18ada7a1)
  file(GLOB files RELATIVE ${source} ${source}/src/*.cpp)
  list(FILTER files EXCLUDE REGEX "/(c?cadical|mobical|ipasir|signal)\\.cpp$")
  lifelab_compile(cadical OBJECT ${files})
  target_compile_definitions(lifelab_fetched_cadical PRIVATE NBUILD NDEBUG NUNLOCKED QUIET)
  target_compile_options(lifelab_fetched_cadical PRIVATE $<$<CONFIG:Release>:-O2>)
  # As one file it compiles in a fraction of the time. Four files have names that would clash.
  set_target_properties(lifelab_fetched_cadical PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                           CXX_EXTENSIONS ON)
  foreach(name internal lratbuilder probe resources)
    set_source_files_properties(${source}/src/${name}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
endfunction()

function(lifelab_fetch_gtest)
  lifelab_fetch(gtest googletest 1.16.0 HEADERS googletest/include googlemock/include
    URL https://github.com/google/googletest/releases/download/v<version>/googletest-<version>.tar.gz
    SHA256 78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)
  lifelab_compile(gtest STATIC googletest/src/gtest-all.cc googlemock/src/gmock-all.cc
                  googlemock/src/gmock_main.cc)
  target_include_directories(lifelab_fetched_gtest PRIVATE ${source}/googletest ${source}/googlemock)
  target_compile_options(lifelab_fetched_gtest PRIVATE -O0)
  target_link_libraries(lifelab::gtest INTERFACE lifelab_fetched_gtest Threads::Threads)
endfunction()
