lairkeep_proto(combat_model_proto FILES lairkeep/combat/v1/diagnostic.proto lairkeep/combat/v1/encounter.proto
                                        lairkeep/combat/v1/recording.proto)
lairkeep_library(combat_tree tree)
lairkeep_proto(combat_save_proto ROOT ${PROJECT_SOURCE_DIR}/services FILES combat/sim/save.proto)
lairkeep_library(combat_sim sim combat_tree combat_model_proto combat_save_proto common_base)
lairkeep_library(combat_content content combat_sim common_yaml)
lairkeep_library(combat_frames frames combat_sim nlohmann_json::nlohmann_json)

lairkeep_proto(combat_proto FILES lairkeep/combat/v1/combat_service.proto DEPS combat_model_proto)
lairkeep_proto(combat_grpc GRPC FILES lairkeep/combat/v1/combat_service.proto DEPS combat_proto)
lairkeep_proto(combat_stored_proto ROOT ${PROJECT_SOURCE_DIR}/services FILES combat/store/stored.proto
               DEPS combat_model_proto)
lairkeep_library(combat_store store combat_stored_proto combat_proto common_postgres)
lairkeep_library(combat_host host combat_store combat_content common_auth common_channel inventory_grpc)
lairkeep_library(combat_rpc rpc combat_frames combat_host combat_grpc common_server)
