# First, since Ninja starts units in this order, and this long one would otherwise run alone at the end.
add_executable(lairkeep)
lairkeep_sources(lairkeep cli)
target_link_libraries(lairkeep PRIVATE allocator CLI11::CLI11 balance_recordings balance_reports combat_rpc inventory_conditions
                      inventory_rpc tools_audit tools_demo tools_import tools_inspect tools_load)
target_compile_definitions(lairkeep PRIVATE LAIRKEEP_VERSION="${PROJECT_VERSION}")
set_target_properties(lairkeep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

lairkeep_library(tools_import import client combat_content common_json inventory_content inventory_economy)
lairkeep_library(tools_inspect inspect client common_json common_text inventory_economy)
lairkeep_library(tools_audit audit inventory_live)
lairkeep_library(tools_load load client inventory_grpc combat_grpc common_channel common_grpc)

lairkeep_library(balance_bots balance/bots combat_sim)
lairkeep_library(balance_studies balance/studies balance_bots combat_content Boost::headers)
lairkeep_library(balance_reports balance/reports balance_studies combat_frames common_embedded OpenSSL::Crypto)
lairkeep_library(balance_recordings balance/recordings combat_content combat_grpc common_channel nlohmann_json::nlohmann_json)
lairkeep_library(tools_demo demo balance_studies client)
