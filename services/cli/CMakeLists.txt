add_executable(lairkeep)
lairkeep_sources(lairkeep .)
target_link_libraries(lairkeep PRIVATE allocator CLI11::CLI11 combat_demo combat_recordings combat_rpc inventory_audit
                      inventory_conditions inventory_rpc inventory_tools load)
target_link_libraries(lairkeep PRIVATE combat_report)
target_compile_definitions(lairkeep PRIVATE LAIRKEEP_VERSION="${PROJECT_VERSION}")
set_target_properties(lairkeep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
