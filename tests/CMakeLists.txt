find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

lairkeep_library(test_support support GTest::gtest common_server api_stubs)
target_compile_definitions(test_support PRIVATE LAIRKEEP_BINARY="${PROJECT_BINARY_DIR}/lairkeep")

add_library(tsan_edges OBJECT EXCLUDE_FROM_ALL tsan/grpc_edges.cc)
target_link_libraries(tsan_edges PUBLIC gRPC::grpc++ ${CMAKE_DL_LIBS})
target_compile_options(tsan_edges PRIVATE ${LAIRKEEP_OWN_OPTIONS})
target_link_options(tsan_edges INTERFACE -rdynamic)

add_subdirectory(common)
add_subdirectory(inventory)
add_subdirectory(combat)
add_subdirectory(bench)

lairkeep_test(tools_balance_test tools/balance CONCURRENT DEPS tools combat_harness)

lairkeep_test(cli_e2e_test e2e/cli DEPS inventory_rpc test_support)
add_dependencies(cli_e2e_test lairkeep)
target_compile_definitions(cli_e2e_test PRIVATE LAIRKEEP_BINARY="${PROJECT_BINARY_DIR}/lairkeep")
add_subdirectory(faults)
add_subdirectory(client)
lairkeep_test(bench_e2e_test e2e/bench DEPS test_support)
add_dependencies(bench_e2e_test lairkeep)
