#pragma once

#include <memory>
#include <vector>

#include "common/base/periodic.h"
#include "common/dispatch/dispatcher.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::combat::rpc {

// Serves BatchSubmitInputs. Each entry is a SubmitInputs of its own. Any thread.
class InputBatches {
 public:
  InputBatches();

  // After SubmitInputs has been added.
  void AddRoute(Dispatcher& dispatcher);

 private:
  class Batch;

  absl::Status Submit(const CallPtr& call, const v1::BatchSubmitInputsRequest& request,
                      v1::BatchSubmitInputsResponse& response);
  // Answers the batches that have waited long enough for their slow entries.
  void Patrol();

  Dispatcher* dispatcher_ = nullptr;
  Mutex mutex_;
  std::vector<std::weak_ptr<Batch>> open_ ABSL_GUARDED_BY(mutex_);
  Periodic patrol_;
};

}  // namespace lairkeep::combat::rpc
