lairkeep_library(common_base "api;base" absl::status absl::statusor absl::strings absl::time absl::flat_hash_map
                 absl::flat_hash_set absl::inlined_vector absl::int128 absl::str_format Threads::Threads)

# Apart from common_base, so that the client library links neither ICU nor fmt.
lairkeep_library(common_text "text;yaml" common_base PkgConfig::YAML)
target_link_libraries(common_text PRIVATE ICU::uc fmt::fmt)

lairkeep_library(common_embedded embedded common_base)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/migrations/*.sql ${PROJECT_SOURCE_DIR}/content/*.csv ${PROJECT_SOURCE_DIR}/content/*.yaml
     ${PROJECT_SOURCE_DIR}/web/*.html ${PROJECT_SOURCE_DIR}/web/*.css ${PROJECT_SOURCE_DIR}/web/*.js)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_sources)
add_custom_command(
  OUTPUT ${LAIRKEEP_GENERATED}/embedded.cc
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}"
          -DOUTPUT=${LAIRKEEP_GENERATED}/embedded.cc -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded_sources} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(common_embedded PRIVATE ${LAIRKEEP_GENERATED}/embedded.cc)

lairkeep_library(common_channel channel common_base gRPC::grpc++)
lairkeep_proto(api_stubs GRPC FILES lairkeep/combat/v1/combat_service.proto lairkeep/inventory/v1/inventory_service.proto
               DEPS combat_proto inventory_proto)

# What a service needs, whatever its transport.
lairkeep_library(common_service "auth;dispatch;json;postgres;process;telemetry" common_channel common_embedded common_text
                 nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::PROMETHEUS protobuf::libprotobuf)
target_link_libraries(common_service PRIVATE CURL::libcurl PkgConfig::PQXX ${RE2_LIBRARY} spdlog::spdlog)

lairkeep_proto(standard_protos ROOT ${PROJECT_SOURCE_DIR}/services FILES common/grpc/health.proto common/grpc/reflection.proto)
lairkeep_library(common_http http common_service Boost::headers OpenSSL::SSL)
lairkeep_library(common_server "grpc;server" common_http standard_protos absl::synchronization)

lairkeep_cold(common_text standard_protos)
