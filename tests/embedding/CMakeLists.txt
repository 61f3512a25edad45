# A user's project that builds lifelab as a part of itself. FetchContent calls add_subdirectory.
cmake_minimum_required(VERSION 3.22)
project(lifelab_embedding LANGUAGES CXX)
enable_testing()

include(FetchContent)
FetchContent_Declare(lifelab SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/../..)
FetchContent_MakeAvailable(lifelab)

add_subdirectory(../../examples examples)
