# Every library is a Debian package; scripts/packages.sh lists them.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(absl REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_package(Protobuf REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL 7.85 REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(PROMETHEUS REQUIRED IMPORTED_TARGET prometheus-cpp-pull prometheus-cpp-core)
find_path(JWT_INCLUDE_DIR jwt/algorithm.hpp REQUIRED)
# Not through pkg-config, which takes ten seconds to follow gRPC into Abseil.
find_package(gRPC CONFIG REQUIRED)
pkg_check_modules(PQXX REQUIRED IMPORTED_TARGET libpqxx libpq)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-cpp)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(RE2_LIBRARY re2 REQUIRED)
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)

# For the programs that serve. gRPC and Protobuf allocate on one thread and free on another, which glibc's malloc
# does slowly. A sanitizer brings its own.
add_library(allocator INTERFACE)
if(NOT LAIRKEEP_SANITIZE)
  target_link_libraries(allocator INTERFACE -Wl,--push-state,--no-as-needed ${JEMALLOC_LIBRARY} -Wl,--pop-state)
endif()
