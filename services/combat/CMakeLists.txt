lairkeep_proto(combat_model_proto FILES lairkeep/combat/v1/diagnostic.proto lairkeep/combat/v1/encounter.proto
                                        lairkeep/combat/v1/recording.proto)
lairkeep_library(combat_tree tree)
lairkeep_proto(combat_save_proto ROOT ${PROJECT_SOURCE_DIR}/services FILES combat/sim/save.proto)
lairkeep_library(combat_sim sim combat_tree combat_model_proto combat_save_proto common_base)
lairkeep_library(combat_content content combat_sim common_text PkgConfig::YAML)
lairkeep_library(combat_bots bots combat_sim)
lairkeep_library(combat_balance balance combat_bots combat_content)
lairkeep_library(combat_report report combat_balance common_embedded nlohmann_json::nlohmann_json OpenSSL::Crypto)

lairkeep_proto(combat_grpc GRPC FILES lairkeep/combat/v1/combat_service.proto DEPS combat_model_proto)
lairkeep_proto(combat_stored_proto ROOT ${PROJECT_SOURCE_DIR}/services FILES combat/store/stored.proto
               DEPS combat_model_proto)
lairkeep_library(combat_store store combat_stored_proto combat_grpc common_postgres)
lairkeep_library(combat_host host combat_store combat_content inventory_grpc common_server)
lairkeep_library(combat_rpc rpc combat_host)
lairkeep_library(combat_recordings recordings combat_content combat_grpc common_channel)
lairkeep_library(combat_demo demo combat_bots client)
