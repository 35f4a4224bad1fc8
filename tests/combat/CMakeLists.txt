lairkeep_library(combat_harness harness combat_content balance)

lairkeep_test(combat_tree_test tree DEPS combat_sim)
lairkeep_test(combat_sim_test sim DEPS combat_harness)
# A sanitizer makes it over ten times slower, so the ordinary build tries most of the random bosses.
if(LAIRKEEP_SANITIZE)
  set_tests_properties(combat_sim_test PROPERTIES ENVIRONMENT LAIRKEEP_TEST_BOSSES=30 COST 50)
endif()
lairkeep_test(combat_mechanics_test mechanics DEPS combat_harness)
lairkeep_test(combat_host_test host DEPS combat_host test_support)
lairkeep_test(combat_content_test content DEPS combat_harness)

# scripts/check-determinism.sh builds this with other compilers; here it only has to keep compiling.
add_executable(combat_determinism)
lairkeep_sources(combat_determinism determinism)
target_link_libraries(combat_determinism PRIVATE combat_harness)

lairkeep_library(combat_arena arena tools combat_rpc inventory_rpc test_support GTest::gmock)
lairkeep_unoptimised(combat_arena)
lairkeep_test(combat_rpc_test rpc CONCURRENT HALVED DEPS combat_arena combat_harness)
lairkeep_test(combat_e2e_test ../e2e/combat DEPS combat_arena tools)
add_dependencies(combat_e2e_test lairkeep)
set_tests_properties(combat_e2e_test PROPERTIES COST 50)
