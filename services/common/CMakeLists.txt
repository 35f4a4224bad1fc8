lairkeep_library(common_base base absl::status absl::statusor absl::strings absl::time absl::flat_hash_map
                 absl::flat_hash_set absl::inlined_vector absl::int128 absl::str_format Threads::Threads)

# Apart from common_base, so that the client library links neither ICU nor fmt.
lairkeep_library(common_text text common_base)
target_link_libraries(common_text PRIVATE ICU::uc fmt::fmt)

lairkeep_library(common_yaml yaml common_text PkgConfig::YAML)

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

lairkeep_library(common_telemetry telemetry common_base PkgConfig::PROMETHEUS)
target_link_libraries(common_telemetry PRIVATE spdlog::spdlog nlohmann_json::nlohmann_json)

lairkeep_library(common_auth auth common_base common_text OpenSSL::Crypto)
target_link_libraries(common_auth PRIVATE common_channel common_telemetry CURL::libcurl nlohmann_json::nlohmann_json)

lairkeep_library(common_api api common_base)

lairkeep_library(common_channel channel common_base gRPC::grpc++)

lairkeep_library(common_process process common_base)

lairkeep_library(common_postgres postgres common_base common_embedded common_process common_telemetry)
target_link_libraries(common_postgres PRIVATE PkgConfig::PQXX ${RE2_LIBRARY})

lairkeep_library(common_dispatch dispatch common_api common_auth common_postgres common_telemetry protobuf::libprotobuf)

lairkeep_proto(standard_protos ROOT ${PROJECT_SOURCE_DIR}/services FILES common/grpc/health.proto common/grpc/reflection.proto)
lairkeep_library(common_grpc grpc common_dispatch standard_protos absl::synchronization gRPC::grpc++)
lairkeep_library(common_json json common_base protobuf::libprotobuf nlohmann_json::nlohmann_json)
lairkeep_library(common_http http common_dispatch common_embedded common_json common_process Boost::headers OpenSSL::SSL)
lairkeep_library(common_server server common_channel common_grpc common_http)
