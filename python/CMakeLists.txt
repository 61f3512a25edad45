# The module lifelab._core. pip builds it through scikit-build-core, which says where nanobind is.
if(NOT SKBUILD)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
find_package(nanobind CONFIG QUIET)
if(NOT nanobind_FOUND)
  message(FATAL_ERROR "The Python module needs nanobind. Install it with:\n"
                      "  ${Python_EXECUTABLE} -m pip install nanobind\n")
endif()

# Python 3.10 defines this only for Microsoft's compiler. Without it, its headers describe a 32-bit
# Python, and nanobind misreads integers above 65,535.
if(MINGW AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_compile_definitions(MS_WIN64=)
endif()

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(lifelab_python STABLE_ABI NB_DOMAIN lifelab NB_SUPPRESS_WARNINGS NOMINSIZE
                    ${sources})
lifelab_compile_as_layer(lifelab_python <nanobind/nanobind.h>)
target_link_libraries(lifelab_python PRIVATE lifelab_editor)
target_compile_options(lifelab_python PRIVATE $<$<CONFIG:Release>:-O2>)
if(LIFELAB_SANITIZE)
  target_compile_options(lifelab_python PRIVATE ${light_optimisation})
endif()
foreach(runtime nanobind-static nanobind-static-abi3)  # the second from Python 3.12 on
  if(TARGET ${runtime})
    target_compile_options(${runtime} PRIVATE -w $<$<CONFIG:Release>:-O2>)
  endif()
endforeach()
set_target_properties(lifelab_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY lifelab)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Nothing that is linked in may meet another copy in the process, such as NumPy's libstdc++.
  target_link_options(lifelab_python PRIVATE
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/bindings/exports.map)
elseif(MINGW)  # Python would not find the compiler's DLLs
  target_link_options(lifelab_python PRIVATE -static)
endif()

if(NOT SKBUILD)
  # With these links, PYTHONPATH=<build folder>/python imports the package as it is being edited.
  file(GLOB package_files CONFIGURE_DEPENDS lifelab/*.*)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/lifelab)
  foreach(file ${package_files})
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${CMAKE_CURRENT_BINARY_DIR}/lifelab/${name} SYMBOLIC)
  endforeach()
  add_custom_target(stubs ${Python_EXECUTABLE} -m nanobind.stubgen --quiet --include-private
                    -i . -m lifelab._core -o ${CMAKE_CURRENT_SOURCE_DIR}/lifelab/_core.pyi
                    COMMAND ${Python_EXECUTABLE} ${PROJECT_SOURCE_DIR}/scripts/write_statistics.py)
  add_dependencies(stubs lifelab_python)
  return()
endif()

install(TARGETS lifelab_python DESTINATION lifelab)

file(GLOB notice ${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE)
if(notice)
  install(FILES ${notice} DESTINATION ${licenses_folder} RENAME nanobind.txt)
endif()
