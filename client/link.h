#pragma once

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <optional>
#include <random>
#include <string>

#include "client/loop.h"
#include "client/options.h"
#include "client/retry.h"
#include "client/sender.h"
#include "common/channel/channel.h"

namespace lairkeep::client {

// The way to one service: what calls and watches share.
class Link {
 public:
  using Stub = grpc::TemplatedGenericStub<google::protobuf::Message, google::protobuf::Message>;

  // `name` is the endpoint's in `options`. Both references must outlive the link.
  Link(std::string name, const Endpoint& endpoint, const Options& options, Loop& loop);

  const Options& options() const { return options_; }
  Loop& loop() { return loop_; }
  Sender& sender() { return sender_; }
  // It connects when first used.
  Stub& stub();

  // The credential for an attempt, if one can be made.
  absl::StatusOr<std::string> Authorize() const;
  static void Prepare(grpc::ClientContext& context, const std::string& credential,
                      absl::Duration timeout = absl::InfiniteDuration());
  // Classifies the error of an attempt that carried `credential`.
  Failure Judge(const absl::Status& error, const std::string& credential);
  void NoteAnswer() { answered_ = true; }
  absl::Duration PauseAfter(int failures);

 private:
  std::string Credential() const { return endpoint_.credential ? endpoint_.credential() : ""; }

  const std::string name_;
  const Endpoint& endpoint_;
  const Options& options_;
  Loop& loop_;
  std::optional<Stub> stub_;
  Sender sender_{*this};
  std::minstd_rand random_{std::random_device()()};
  bool answered_ = false;
};

// "/lairkeep.inventory.v1.InventoryService/PickUpItem" for a PickUpItemRequest.
std::string MethodPath(const google::protobuf::Message& request);

}  // namespace lairkeep::client
