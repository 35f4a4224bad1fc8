#pragma once

#include "absl/time/time.h"
#include "combat/host/limits.h"
#include "common/postgres/connection.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::combat::rpc {

// Answers GetReplay from the database alone, and so neither loads a fight nor keeps it running. It holds one
// page of the recording at a time, and begins no step after `time_limit`.
absl::Status ServeReplay(postgres::Connection& connection, const v1::GetReplayRequest& request,
                         v1::GetReplayResponse& response, absl::Duration time_limit = host::kMaxReplayTime);

}  // namespace lairkeep::combat::rpc
