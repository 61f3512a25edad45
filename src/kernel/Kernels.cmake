# Compiles steps.cpp once for each instruction set of the target processor.
function(lifelab_add_kernel target name lanes)
  set(source_root ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/..)
  add_library(kernel_${name} OBJECT ${source_root}/kernel/steps.cpp)
  target_include_directories(kernel_${name} PRIVATE ${source_root} ${source_root}/../include)
  target_compile_definitions(kernel_${name} PRIVATE
                             LIFELAB_BUILD=${name} LIFELAB_BUILD_NAME="${name}" LIFELAB_LANES=${lanes})
  # Optimised in every kind of build, so that no inline function is left to share (see builds.hpp).
  target_compile_options(kernel_${name} PRIVATE -O2 -fno-tree-vectorize ${ARGN})
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND NOT LIFELAB_SANITIZE)
    # Clang flattens only the calls made directly by a function, not the nested ones.
    target_compile_options(kernel_${name} PRIVATE "SHELL:-mllvm -inline-threshold=10000")
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # For Windows, GCC keeps vectors on a stack that it has not aligned for them.
    target_compile_options(kernel_${name} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:kernel_${name}>)
endfunction()

function(lifelab_add_kernels target)
  lifelab_add_kernel(${target} portable 1)
  if(EMSCRIPTEN)
    lifelab_add_kernel(${target} simd128 2)
  elseif(has_x86)
    lifelab_add_kernel(${target} sse2 2)
    lifelab_add_kernel(${target} avx2 4 -mavx2)
    lifelab_add_kernel(${target} avx512 8 -mavx512f -mavx512vl ${toolchain_avx512_flags})
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    lifelab_add_kernel(${target} neon 2)
  endif()
endfunction()
