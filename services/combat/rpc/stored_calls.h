// The calls that any replica answers from the database alone. They run on a worker.
#pragma once

#include "common/postgres/connection.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::combat::rpc {

absl::Status Serve(postgres::Connection& connection, const v1::ListEncountersRequest& request,
                   v1::ListEncountersResponse& response);
absl::Status Serve(postgres::Connection& connection, const v1::GetRecordingRequest& request,
                   v1::GetRecordingResponse& response);
absl::Status Serve(postgres::Connection& connection, const v1::GetBossRequest& request,
                   v1::GetBossResponse& response);
absl::Status Serve(postgres::Connection& connection, const v1::ListBossesRequest& request,
                   v1::ListBossesResponse& response);
absl::Status Serve(postgres::Connection& connection, const v1::ListDeliveriesRequest& request,
                   v1::ListDeliveriesResponse& response);

}  // namespace lairkeep::combat::rpc
