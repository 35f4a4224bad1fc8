#include "common/dispatch/method.h"

#include <google/protobuf/descriptor.h>

#include "absl/strings/ascii.h"

namespace lairkeep {
namespace {

// As Go's gRPC spells them, which is what existing dashboards expect.
constexpr const char* kCodeNames[] = {
    "OK",       "Canceled",       "Unknown",          "InvalidArgument",   "DeadlineExceeded",
    "NotFound", "AlreadyExists",  "PermissionDenied", "ResourceExhausted", "FailedPrecondition",
    "Aborted",  "OutOfRange",     "Unimplemented",    "Internal",          "Unavailable",
    "DataLoss", "Unauthenticated"};

}  // namespace

Method::Method(const google::protobuf::Message& request, const RequestLimits& limits)
    : request_(request),
      type_(request.GetDescriptor()),
      limits_(limits),
      realm_(request.GetDescriptor()->FindFieldByName("realm")),
      request_id_(request.GetDescriptor()->FindFieldByName("request_id")),
      dry_run_(request.GetDescriptor()->FindFieldByName("dry_run")),
      reason_(request.GetDescriptor()->FindFieldByName("reason")),
      rule_(api::RuleOf(type_->full_name())) {
  const google::protobuf::ServiceDescriptor& service = *request.GetDescriptor()->file()->service(0);
  for (int i = 0; i < service.method_count(); ++i) {
    const google::protobuf::MethodDescriptor& method = *service.method(i);
    if (method.input_type() != request.GetDescriptor()) continue;
    path_ = "/" + service.full_name() + "/" + method.name();
    labels_ = {{"grpc_type", method.server_streaming() ? "server_stream" : "unary"},
               {"grpc_service", service.full_name()},
               {"grpc_method", method.name()}};
    if (!method.server_streaming()) seconds_ = &metrics::CallSeconds(labels_);
  }
  // A series that starts at 1 shows no increase, so the first fault would raise no alert.
  CounterOf(absl::StatusCode::kInternal);
}

std::unique_ptr<google::protobuf::Message> Method::NewRequest() const {
  return std::unique_ptr<google::protobuf::Message>(request_.New());
}

// Protobuf needs no scratch space for a plain string field.
const std::string& Method::RealmOf(const google::protobuf::Message& request) const {
  return request.GetReflection()->GetStringReference(request, realm_, nullptr);
}

void Method::SetRealm(google::protobuf::Message& request, const std::string& realm) const {
  request.GetReflection()->SetString(&request, realm_, realm);
}

absl::string_view Method::RequestIdOf(const google::protobuf::Message& request) const {
  if (request_id_ == nullptr) return {};
  return request.GetReflection()->GetStringReference(request, request_id_, nullptr);
}

bool Method::LacksRequestId(const google::protobuf::Message& request) const {
  // A batch has its ids in its transactions, which its handler looks at.
  const bool needs_one = request_id_ != nullptr && rule_ && rule_->repeat == api::Repeat::kWithRequestId;
  return needs_one && RequestIdOf(request).empty() && !IsDryRun(request);
}

bool Method::LacksReason(const google::protobuf::Message& request) const {
  return reason_ != nullptr && !IsDryRun(request) &&
         absl::StripAsciiWhitespace(request.GetReflection()->GetStringReference(request, reason_, nullptr))
             .empty();
}

bool Method::IsDryRun(const google::protobuf::Message& request) const {
  return dry_run_ != nullptr && request.GetReflection()->GetBool(request, dry_run_);
}

bool Method::MayBeAppliedAgain(const google::protobuf::Message& request) const {
  const api::Repeat repeat = rule_ ? rule_->repeat : api::Repeat::kRead;
  return repeat == api::Repeat::kUnsafe ||
         (repeat == api::Repeat::kWithRequestId && request_id_ == nullptr) || LacksRequestId(request);
}

metrics::Counter& Method::CounterOf(absl::StatusCode code) {
  static_assert(std::size(kCodeNames) == kCodes);
  const auto index = static_cast<size_t>(code);
  metrics::Counter* counter = handled_.at(index);
  if (counter == nullptr) {
    metrics::Labels labels = labels_;
    labels["grpc_code"] = kCodeNames[index];
    handled_[index] = counter = &metrics::CallsHandled(labels);
  }
  return *counter;
}

void Method::Count(absl::StatusCode code, absl::Duration took) {
  CounterOf(code).Increment();
  if (seconds_ != nullptr) seconds_->Observe(absl::ToDoubleSeconds(took));
}

}  // namespace lairkeep
