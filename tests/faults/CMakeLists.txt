lairkeep_library(fault_rig rig test_support)
lairkeep_unoptimised(fault_rig)
add_dependencies(fault_rig lairkeep)
lairkeep_library(fault_clients clients fault_rig bazaar api_stubs)
lairkeep_unoptimised(fault_clients)
target_compile_definitions(fault_clients PRIVATE SERVICE_CONFIG="${PROJECT_SOURCE_DIR}/deploy/grpc-service-config.json")
lairkeep_library(fault_checks checks fault_clients tools)
lairkeep_unoptimised(fault_checks)

add_executable(fault_harness)
lairkeep_sources(fault_harness run)
target_link_libraries(fault_harness PRIVATE fault_checks CLI11::CLI11)
# Nothing here is hot, and optimising CLI11 is slow.
lairkeep_unoptimised(fault_harness)
set_target_properties(fault_harness PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_test(NAME fault_harness COMMAND fault_harness)
set_tests_properties(fault_harness PROPERTIES TIMEOUT 900 COST 100)

# The same clients and checks, for `./dev cluster`.
add_executable(cluster_crowd)
lairkeep_sources(cluster_crowd cluster)
target_link_libraries(cluster_crowd PRIVATE fault_checks)
lairkeep_unoptimised(cluster_crowd)
set_target_properties(cluster_crowd PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

lairkeep_test(fault_crash_test crash DEPS fault_clients)
