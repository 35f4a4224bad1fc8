#include "common/server/call.h"

#include <grpcpp/impl/codegen/proto_utils.h>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "common/base/clock.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/server/method.h"
#include "common/telemetry/log.h"

namespace lairkeep {
namespace {

// The other failures are the caller's business, and the metrics count them.
LogLevel LevelOf(const absl::Status& status) {
  if (absl::IsInternal(status) || absl::IsDataLoss(status) || absl::IsUnknown(status))
    return LogLevel::kError;
  const bool handover = TokenOf(status) == "SHUTTING_DOWN" || TokenOf(status) == "ENCOUNTER_MOVED";
  const bool outage = absl::IsUnavailable(status) && !handover;
  const bool turned_away = absl::IsUnauthenticated(status) || absl::IsPermissionDenied(status);
  return outage || turned_away ? LogLevel::kWarning : LogLevel::kInfo;
}

}  // namespace

grpc::Status ToGrpc(const absl::Status& status) {
  if (status.ok()) return grpc::Status::OK;
  const absl::Status shown = ContentionAsOutage(status);
  // The message travels percent-encoded in a header, and clients drop a call whose headers pass 8 KiB.
  constexpr size_t kMaxMessageBytes = 2000;
  const absl::string_view message = shown.message().substr(0, kMaxMessageBytes);
  return {static_cast<grpc::StatusCode>(shown.code()),
          std::string(message.substr(0, ValidUtf8Prefix(message)))};
}

void ServerCall::Finish(const absl::Status& status) const {
  grpc::Status outcome = Conclude(status);
  bool owned = false;
  if (outcome.ok())
    outcome = grpc::SerializationTraits<google::protobuf::Message>::Serialize(*response, reply, &owned);
  reactor->Finish(std::move(outcome));
}

grpc::Status ServerCall::Conclude(const absl::Status& status) const {
  const absl::Status shown = ContentionAsOutage(status);
  method->Count(shown.code(), SteadyNow() - started);
  LogOutcome(shown, method->RequestIdOf(*request));
  return Told(shown);
}

grpc::Status ServerCall::Told(const absl::Status& status) const {
  const absl::Status shown = ContentionAsOutage(status);
  if (caller.role != auth::Role::kPlayer || !absl::StartsWith(TokenOf(shown), "DATABASE_"))
    return ToGrpc(shown);
  return ToGrpc(Error(shown.code(), TokenOf(shown), "only a game server is told the details"));
}

void ServerCall::LogOutcome(const absl::Status& status, absl::string_view of_request_id) const {
  const LogLevel level = LevelOf(status);
  if (!always_log && (level == LogLevel::kInfo || !MayLogAnother(level))) return;
  Log(level, status.ok() ? "OK" : status.message(),
      {{"method", method->name()},
       {"code", absl::StatusCodeToString(status.code())},
       {"realm", realm},
       {"request_id", of_request_id.substr(0, kMaxIdBytes)},
       {"caller", caller.Name()},
       {"peer", context->peer()},
       {"ms", absl::StrFormat("%.1f", absl::ToDoubleMilliseconds(SteadyNow() - started))}});
}

absl::string_view HeaderOf(const Context& context, const char* name) {
  const auto found = context.client_metadata().find(name);
  if (found == context.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

bool ServerCall::IsAutomaticRetry() const {
  const auto passes = [this](const char* header, absl::string_view first_attempt) {
    const absl::string_view count = Header(header);
    return !count.empty() && count != first_attempt;
  };
  return passes("grpc-previous-rpc-attempts", "0") || passes("x-envoy-attempt-count", "1");
}

absl::Status FinishOnWorker(const CallPtr& call, postgres::Workers& workers,
                            std::function<absl::Status(postgres::Connection&)> job) {
  metrics::QueuedDatabaseCalls().Increment();
  absl::Status queued = workers.Submit([call, job = std::move(job)](postgres::Connection& connection) {
    metrics::QueuedDatabaseCalls().Decrement();
    call->Finish(SteadyNow() > call->deadline ? DeadlinePassed() : job(connection));
  });
  if (!queued.ok()) metrics::QueuedDatabaseCalls().Decrement();
  return queued;
}

}  // namespace lairkeep
