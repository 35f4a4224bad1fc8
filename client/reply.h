// What a call comes back with.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "lairkeep/combat/v1/combat_service.pb.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::client {

// Response<PickUpItemRequest>::Type is PickUpItemResponse.
template <typename Request>
struct Response;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define LK_METHOD(service, Name, role, scope, repeat) \
  template <>                                         \
  struct Response<service::v1::Name##Request> {       \
    using Type = service::v1::Name##Response;         \
  };
// NOLINTEND(bugprone-macro-parentheses)
#include "common/api/methods.inc"
#undef LK_METHOD

struct Outcome {
  bool ok() const { return status.ok(); }
  // The write may have been applied: the token is OUTCOME_UNKNOWN, or it is `forgotten`. After any other
  // error it was not.
  bool unknown() const;

  absl::Status status;
  // Empty for a call that takes none.
  std::string request_id;
  int attempts = 0;
  // The service no longer has the first attempt's answer, so sending it again will never settle it. The token
  // is REQUEST_TOO_OLD, REQUEST_ERASED, or Combat's ALREADY_APPLIED.
  bool forgotten = false;
};

template <typename Request>
struct Reply : Outcome {
  // As sent, with its realm, ids and first_sent_unix_ms: send it again to settle an unknown outcome.
  Request request;
  typename Response<Request>::Type response;
};

// Lambdas convert to this, since the request alone decides the type.
template <typename Request>
using OnReply = std::type_identity_t<std::function<void(const Reply<Request>&)>>;

// A call of any type, for the library's own use. `finish` owns what the references refer to.
struct Exchange {
  template <typename Request>
  static Exchange Of(std::shared_ptr<Reply<Request>> reply, OnReply<Request> done) {
    return {reply->request, reply->response, *reply, [reply, done = std::move(done)] {
              if (done) done(*reply);
            }};
  }

  google::protobuf::Message& request;
  google::protobuf::Message& response;
  Outcome& outcome;
  std::function<void()> finish;
};

}  // namespace lairkeep::client
