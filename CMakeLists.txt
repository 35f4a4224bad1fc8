cmake_minimum_required(VERSION 3.25)

# Clang needs little over half of GCC's time for this code. CXX names another compiler.
find_program(LAIRKEEP_CLANG clang++-19)
if(LAIRKEEP_CLANG AND NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER ${LAIRKEEP_CLANG} CACHE FILEPATH "The C++ compiler")
endif()

project(lairkeep VERSION 0.2.0 LANGUAGES CXX)

option(LAIRKEEP_TESTS "Build the tests" ON)
option(LAIRKEEP_WERROR "Treat warnings as errors" OFF)
option(LAIRKEEP_DEBUG "Compile our own code unoptimised, with line numbers" OFF)
set(LAIRKEEP_SANITIZE "" CACHE STRING "A value for -fsanitize=")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(services/common)
add_subdirectory(services/inventory)
add_subdirectory(services/combat)
add_subdirectory(client)
add_subdirectory(tools)
include(cmake/install/install.cmake)

if(LAIRKEEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
