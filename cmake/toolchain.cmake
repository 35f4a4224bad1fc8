# How everything is compiled and linked.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Parsing the gRPC and Protobuf headers is most of a file's compile time, so a target compiles as one unit.
# File-local names must therefore differ within a target. -DCMAKE_UNITY_BUILD=OFF suits an editor's index.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each target as one unit")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# A fused multiply-add rounds differently from the two operations, which would break replays.
add_compile_options(-ffp-contract=off)
# A precompiled header serves only units with the same options.
add_compile_options(-pthread)

# For our own code. Generated messages have no sanitizer.
set(LAIRKEEP_OWN_OPTIONS "")
if(LAIRKEEP_DEBUG)
  list(APPEND LAIRKEEP_OWN_OPTIONS -O0 -g1)
endif()

if(LAIRKEEP_SANITIZE)
  list(APPEND LAIRKEEP_OWN_OPTIONS -fsanitize=${LAIRKEEP_SANITIZE} -fno-sanitize-recover=all
       -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${LAIRKEEP_SANITIZE})
endif()

if(LAIRKEEP_SANITIZE STREQUAL "thread")
  # Protobuf's maps gain a member when they see the sanitizer, and then no longer match Debian's library. So Clang is made
  # to deny that one feature. It answers for the others through __has_extension.
  list(APPEND LAIRKEEP_OWN_OPTIONS -Wno-builtin-macro-redefined -DLK_HIDES_thread_sanitizer -D_GLIBCXX_TSAN=1
       "-D__has_feature(name)=(!LK_HIDES_##name&&__has_extension(name))")
endif()

find_library(JEMALLOC_LIBRARY jemalloc REQUIRED)
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # The compiler itself is quicker with jemalloc and huge pages.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env LD_PRELOAD=${JEMALLOC_LIBRARY} MALLOC_CONF=thp:always,dirty_decay_ms:-1
      CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

# Debian's GCC does this unasked. It keeps unused libraries out of the packages and the image.
add_link_options(-Wl,--as-needed)

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
