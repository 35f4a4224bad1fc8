lairkeep_proto(inventory_proto FILES lairkeep/inventory/v1/item.proto lairkeep/inventory/v1/inventory.proto
                                     lairkeep/inventory/v1/economy.proto lairkeep/inventory/v1/live.proto
                                     lairkeep/inventory/v1/inventory_service.proto)
# This long unit gives a second core work while the precompiled header is made.
set_target_properties(inventory_proto PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
lairkeep_library(inventory_rules rules common_base inventory_proto)

set(LAIRKEEP_CONDITIONS "" CACHE FILEPATH "A C++ file that defines StudioConditions()")
if(LAIRKEEP_CONDITIONS)
  add_library(inventory_conditions STATIC ${LAIRKEEP_CONDITIONS})
  target_link_libraries(inventory_conditions PUBLIC inventory_rules)
else()
  lairkeep_library(inventory_conditions conditions inventory_rules)
endif()

lairkeep_library(inventory_content "content;economy" inventory_rules common_text nlohmann_json::nlohmann_json ${RE2_LIBRARY}
                 ${CSV_LIBRARY})
lairkeep_proto(inventory_feed_proto ROOT ${PROJECT_SOURCE_DIR}/services FILES inventory/store/feed.proto)
lairkeep_library(inventory_store store inventory_feed_proto inventory_content common_service absl::hash)
lairkeep_library(inventory_rpc "feed;live;rpc" inventory_store common_server)
