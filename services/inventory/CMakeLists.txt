lairkeep_proto(inventory_proto FILES lairkeep/inventory/v1/item.proto lairkeep/inventory/v1/inventory.proto
                                     lairkeep/inventory/v1/economy.proto lairkeep/inventory/v1/live.proto
                                     lairkeep/inventory/v1/inventory_service.proto)
lairkeep_proto(inventory_grpc GRPC FILES lairkeep/inventory/v1/inventory_service.proto DEPS inventory_proto)
lairkeep_library(inventory_rules rules common_base inventory_proto)

set(LAIRKEEP_CONDITIONS "" CACHE FILEPATH "A C++ file that defines StudioConditions()")
add_library(inventory_conditions STATIC $<IF:$<BOOL:${LAIRKEEP_CONDITIONS}>,${LAIRKEEP_CONDITIONS},conditions/none.cc>)
target_link_libraries(inventory_conditions PUBLIC inventory_rules)

lairkeep_library(inventory_content content inventory_rules common_text nlohmann_json::nlohmann_json ${RE2_LIBRARY}
                 ${CSV_LIBRARY})
lairkeep_library(inventory_economy economy inventory_rules common_yaml)
lairkeep_proto(inventory_feed_proto ROOT ${PROJECT_SOURCE_DIR}/services FILES inventory/store/feed.proto)
lairkeep_library(inventory_store store inventory_feed_proto inventory_content inventory_economy common_auth common_postgres common_telemetry absl::hash)
lairkeep_library(inventory_feed feed inventory_store)
lairkeep_library(inventory_live live inventory_store)
lairkeep_library(inventory_rpc rpc inventory_feed inventory_live common_server)
