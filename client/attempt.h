#pragma once

#include <google/protobuf/message.h>

#include <functional>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace lairkeep::client {

// One sending of a unary call. `done` runs from the loop, and owns both messages.
struct Attempt {
  const google::protobuf::Message* request = nullptr;
  google::protobuf::Message* response = nullptr;
  std::string credential;
  absl::Duration timeout;
  std::function<void(const absl::Status&)> done;
};

}  // namespace lairkeep::client
