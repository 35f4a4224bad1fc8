#include "common/dispatch/call.h"

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "common/base/clock.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/dispatch/method.h"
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

absl::Status AsSent(const absl::Status& status) {
  if (status.ok()) return status;
  const absl::Status shown = ContentionAsOutage(status);
  // The message travels percent-encoded in a header, and clients drop a call whose headers pass 8 KiB.
  constexpr size_t kMaxMessageBytes = 2000;
  const absl::string_view message = shown.message().substr(0, kMaxMessageBytes);
  return {shown.code(), message.substr(0, ValidUtf8Prefix(message))};
}

void ServerCall::Finish(const absl::Status& status) const {
  transport->End(Conclude(status), status.ok() ? response.get() : nullptr);
}

absl::Status ServerCall::Conclude(const absl::Status& status) const {
  const absl::Status shown = ContentionAsOutage(status);
  method->Count(shown.code(), SteadyNow() - started);
  LogOutcome(shown, method->RequestIdOf(*request));
  return Told(shown);
}

absl::Status ServerCall::Told(const absl::Status& status) const {
  const absl::Status shown = ContentionAsOutage(status);
  if (caller.role != auth::Role::kPlayer || !absl::StartsWith(TokenOf(shown), "DATABASE_"))
    return AsSent(shown);
  return AsSent(Error(shown.code(), TokenOf(shown), "only a game server is told the details"));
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
       {"key_name", caller.key_name},
       {"peer", transport->Peer()},
       {"ms", absl::StrFormat("%.1f", absl::ToDoubleMilliseconds(SteadyNow() - started))}});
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
