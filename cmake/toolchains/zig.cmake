# Compiles for `zig_target` with the tools that scripts/zig-tools installs.
get_filename_component(zig ${CMAKE_CURRENT_LIST_DIR}/../../build/zig/bin/zig ABSOLUTE)
set(CMAKE_C_COMPILER ${zig}-cc --target=${zig_target})
set(CMAKE_CXX_COMPILER ${zig}-c++ --target=${zig_target})
set(CMAKE_AR ${zig}-ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${zig}-ranlib CACHE FILEPATH "")

# Unlike Clang, Zig adds debugging information and a sanitizer unless it is told not to.
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
# Zig takes minutes to build its libraries for each kind of link, so CMake's trials do not link.
set(CMAKE_C_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
# Clang takes -mavx512f to include the 512-bit registers, and Zig does not.
set(toolchain_avx512_flags -mevex512)
# CMake insists on this tool for macOS, though only shared libraries need it.
set(CMAKE_INSTALL_NAME_TOOL /bin/false CACHE FILEPATH "")
