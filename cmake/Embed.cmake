# Makes each text file a string literal that `#include "embedded/NAME.inc"` yields. That happens at
# configure time, so that clang-tidy finds the literals without a build.
function(lifelab_embed target)
  foreach(file ${ARGN})
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    set(literal ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc)
    file(WRITE ${literal}.new "R\"embedded(${text})embedded\"\n")
    file(COPY_FILE ${literal}.new ${literal} ONLY_IF_DIFFERENT)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Embeds the files, and makes "embedded/TABLE.inc" yield `{"NAME", TEXT},` for each.
function(lifelab_embed_table target table)
  lifelab_embed(${target} ${ARGN})
  list(TRANSFORM ARGN REPLACE "^.*/(.+)$" "{\"\\1\",\n#include \"embedded/\\1.inc\"\n},\n" OUTPUT_VARIABLE rows)
  list(JOIN rows "" text)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${table}.inc CONTENT "${text}")
endfunction()
