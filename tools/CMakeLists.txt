# First, since Ninja starts units in this order, and this long one would otherwise run alone at the end.
add_executable(lairkeep)
lairkeep_sources(lairkeep cli)
target_link_libraries(lairkeep PRIVATE allocator CLI11::CLI11 combat_rpc inventory_conditions tools tools_load)
target_compile_definitions(lairkeep PRIVATE LAIRKEEP_VERSION="${PROJECT_VERSION}")
set_target_properties(lairkeep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

lairkeep_library(tools "audit;balance/recordings;balance/reports;demo;import;inspect" balance client inventory_rpc)
lairkeep_cold(lairkeep tools)

lairkeep_library(tools_load load client common_server)
lairkeep_library(balance "balance/bots;balance/studies" combat_content Boost::headers)
