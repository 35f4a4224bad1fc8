# The kinds of target that the project is made of.
set(LAIRKEEP_GENERATED ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${LAIRKEEP_GENERATED})

# Clang would warn that GCC's std::stable_sort uses a function which that library has itself deprecated.
function(lairkeep_options target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/services ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${LAIRKEEP_OWN_OPTIONS} -Wall -Wextra -Wno-missing-field-initializers
                                           $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
                                           $<$<CXX_COMPILER_ID:Clang>:-Wthread-safety -Wno-deprecated-declarations>
                                           $<$<BOOL:${LAIRKEEP_WERROR}>:-Werror>)
endfunction()

# lairkeep_precompile(<target> <name> <option>...): a precompiled header serves only units that agree on its options.
# gRPC defines NOMINMAX for its users.
function(lairkeep_precompile target name)
  if(NOT TARGET ${name})
    file(CONFIGURE OUTPUT ${LAIRKEEP_GENERATED}/empty.cc CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${LAIRKEEP_GENERATED}/empty.cc)
    lairkeep_options(${name})
    target_compile_options(${name} PRIVATE -DNOMINMAX ${ARGN})
    target_include_directories(${name} SYSTEM PRIVATE ${LAIRKEEP_GENERATED})
    add_dependencies(${name} protos)
    target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
  endif()
  target_compile_options(${target} PRIVATE -DNOMINMAX ${ARGN})
  target_include_directories(${target} SYSTEM PRIVATE ${LAIRKEEP_GENERATED})
  target_precompile_headers(${target} REUSE_FROM ${name})
endfunction()

# For tests, since optimising them takes longer than running them, and for all of a debug build.
function(lairkeep_unoptimised target)
  lairkeep_precompile(${target} precompiled -O0 -DGTEST_HAS_PTHREAD=1)
endfunction()

# Gives `target` the sources in `folders`, and the project's warnings.
function(lairkeep_sources target folders)
  list(TRANSFORM folders APPEND /*.cc)
  file(GLOB sources CONFIGURE_DEPENDS ${folders})
  target_sources(${target} PRIVATE ${sources})
  lairkeep_options(${target})
  if(LAIRKEEP_DEBUG)
    lairkeep_unoptimised(${target})
  else()
    lairkeep_precompile(${target} precompiled_optimised)
  endif()
endfunction()

# lairkeep_library(<target> <folders> <dependency>...): `folders` is one folder, or a quoted list of them.
# Each unit costs Clang a second before it reads our code, so small folders that are used together share a library.
function(lairkeep_library target folders)
  add_library(${target} STATIC)
  lairkeep_sources(${target} "${folders}")
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

# lairkeep_cold(<target>...): for code that no write, read or tick runs. Clang inlines less of it, and compiles it a quarter sooner.
function(lairkeep_cold)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-mllvm=-inline-threshold=25 -mllvm=-inlinehint-threshold=50>)
  endforeach()
endfunction()

# lairkeep_proto(<target> [GRPC] [ROOT <folder>] FILES <path under the root>... [DEPS <target>...])
# The root is proto/ unless given. With GRPC it makes the stubs of the files' services, in place of their messages.
function(lairkeep_proto target)
  cmake_parse_arguments(ARG "GRPC" "ROOT" "FILES;DEPS" ${ARGN})
  if(NOT ARG_ROOT)
    set(ARG_ROOT ${PROJECT_SOURCE_DIR}/proto)
  endif()
  set(generated "")
  foreach(file IN LISTS ARG_FILES)
    string(REGEX REPLACE "\\.proto$" "" stem ${LAIRKEEP_GENERATED}/${file})
    set(outputs ${stem}.pb.cc ${stem}.pb.h)
    set(options --cpp_out=${LAIRKEEP_GENERATED})
    if(ARG_GRPC)
      set(outputs ${stem}.grpc.pb.cc ${stem}.grpc.pb.h)
      set(options --grpc_out=${LAIRKEEP_GENERATED} --plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN})
    endif()
    add_custom_command(
      OUTPUT ${outputs}
      COMMAND protobuf::protoc -I${ARG_ROOT} -I${PROJECT_SOURCE_DIR}/proto ${options} ${ARG_ROOT}/${file}
      DEPENDS ${ARG_ROOT}/${file}
      VERBATIM)
    list(APPEND generated ${outputs})
  endforeach()
  add_custom_target(${target}_sources DEPENDS ${generated})
  add_dependencies(protos ${target}_sources)

  add_library(${target} STATIC ${generated})
  add_dependencies(${target} ${target}_sources)
  # So that the linter passes over it.
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  # Each generated file defines these two names. As one unit, the files need one pair each.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_UNIQUE_ID LK_FILE UNITY_BUILD_CODE_BEFORE_INCLUDE
    "#include <boost/preprocessor/cat.hpp>
     #define schemas BOOST_PP_CAT(schemas_, LK_FILE)
     #define file_default_instances BOOST_PP_CAT(file_default_instances_, LK_FILE)")
  if(LAIRKEEP_DEBUG)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-O0>)
  elseif(NOT LAIRKEEP_SANITIZE)
    lairkeep_precompile(${target} precompiled_optimised)
  endif()
  if(ARG_GRPC AND LAIRKEEP_SANITIZE STREQUAL "thread")
    # The stubs hold gRPC's counts of a call's pending steps, which order its hand-overs between threads.
    target_compile_options(${target} PRIVATE ${LAIRKEEP_OWN_OPTIONS})
  endif()
  target_include_directories(${target} SYSTEM PUBLIC ${LAIRKEEP_GENERATED})
  target_link_libraries(${target} PUBLIC protobuf::libprotobuf ${ARG_DEPS} $<$<BOOL:${ARG_GRPC}>:gRPC::grpc++>)
endfunction()
# Only writes the generated code.
add_custom_target(protos)

# lairkeep_test(<target> <folder> [CONCURRENT] [HALVED] DEPS <target>...): one folder, one GoogleTest program.
# CONCURRENT tests also run under ThreadSanitizer. They take longest, so they start first.
# A HALVED program runs as two processes, each with half of its tests.
function(lairkeep_test target folder)
  cmake_parse_arguments(ARG "CONCURRENT;HALVED" "" "DEPS" ${ARGN})
  add_executable(${target})
  lairkeep_sources(${target} ${folder})
  lairkeep_unoptimised(${target})
  target_link_libraries(${target} PRIVATE ${ARG_DEPS} GTest::gmock GTest::gtest_main)
  set(names ${target})
  if(ARG_HALVED)
    set(names ${target}_0 ${target}_1)
  endif()
  foreach(name IN LISTS names)
    add_test(NAME ${name} COMMAND ${target} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
    if(ARG_HALVED)
      list(FIND names ${name} half)
      set_tests_properties(${name} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${half}")
    endif()
  endforeach()
  if(ARG_CONCURRENT)
    set_tests_properties(${names} PROPERTIES LABELS concurrent COST 100)
    add_dependencies(concurrent_tests ${target})
    if(LAIRKEEP_SANITIZE STREQUAL "thread")
      target_link_libraries(${target} PRIVATE tsan_edges)
    endif()
  endif()
endfunction()
add_custom_target(concurrent_tests)
