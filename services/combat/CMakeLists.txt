lairkeep_proto(combat_model_proto FILES lairkeep/combat/v1/diagnostic.proto lairkeep/combat/v1/encounter.proto
                                        lairkeep/combat/v1/recording.proto)
lairkeep_proto(combat_save_proto ROOT ${PROJECT_SOURCE_DIR}/services FILES combat/sim/save.proto)
lairkeep_library(combat_sim "sim;tree" combat_model_proto combat_save_proto common_base)
lairkeep_library(combat_content "content;frames" combat_sim common_text nlohmann_json::nlohmann_json)
lairkeep_cold(combat_content)

lairkeep_proto(combat_proto FILES lairkeep/combat/v1/combat_service.proto DEPS combat_model_proto)
lairkeep_proto(combat_stored_proto ROOT ${PROJECT_SOURCE_DIR}/services FILES combat/store/stored.proto
               DEPS combat_model_proto)
lairkeep_library(combat_host "host;store" api_stubs combat_content combat_stored_proto common_service)
lairkeep_library(combat_rpc rpc combat_host common_server)
