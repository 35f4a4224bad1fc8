#pragma once

#include <google/protobuf/message.h>

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "common/api/methods.h"
#include "common/dispatch/request_limits.h"
#include "common/telemetry/metrics.h"

namespace lairkeep {

// One RPC: its request, its rule and its metrics. Any thread.
class Method {
 public:
  // The method that takes this kind of request. Each has a type of its own, with a realm, in its service's
  // file. `limits` must outlive it.
  Method(const google::protobuf::Message& request, const RequestLimits& limits);

  // Whether the request is small enough to parse.
  absl::Status CheckSize(RequestBytes& bytes) const { return limits_.Check(*type_, bytes); }

  size_t max_bytes() const { return limits_.SizeOf(*type_).bytes; }

  const google::protobuf::Descriptor& request_type() const { return *type_; }
  std::unique_ptr<google::protobuf::Message> NewRequest() const;
  // They point into the request. A request id is empty if the method takes none.
  const std::string& RealmOf(const google::protobuf::Message& request) const;
  absl::string_view RequestIdOf(const google::protobuf::Message& request) const;
  void SetRealm(google::protobuf::Message& request, const std::string& realm) const;
  // Whether it is a write that would be applied again if it came again.
  bool LacksRequestId(const google::protobuf::Message& request) const;
  // The same, or a batch, which may hold such writes.
  bool MayBeAppliedAgain(const google::protobuf::Message& request) const;

  const std::string& path() const { return path_; }
  bool streams() const { return seconds_ == nullptr; }
  const std::string& service() const { return labels_.at("grpc_service"); }
  const std::string& name() const { return labels_.at("grpc_method"); }
  bool Allows(const auth::Caller& caller) const { return rule_ && rule_->Allows(caller); }
  // Whether it is a write that could say why it is made, and does not.
  bool LacksReason(const google::protobuf::Message& request) const;

  void Count(absl::StatusCode code, absl::Duration took);

 private:
  static constexpr size_t kCodes = 17;

  bool IsDryRun(const google::protobuf::Message& request) const;
  metrics::Counter& CounterOf(absl::StatusCode code);

  const google::protobuf::Message& request_;
  const google::protobuf::Descriptor* const type_;
  const RequestLimits& limits_;
  const google::protobuf::FieldDescriptor* const realm_;
  const google::protobuf::FieldDescriptor* const request_id_;
  const google::protobuf::FieldDescriptor* const dry_run_;
  const google::protobuf::FieldDescriptor* const reason_;
  const std::optional<api::MethodRule> rule_;
  std::string path_;
  metrics::Labels labels_;
  metrics::Histogram* seconds_ = nullptr;  // Null for a stream.
  std::array<std::atomic<metrics::Counter*>, kCodes> handled_{};
};

}  // namespace lairkeep
