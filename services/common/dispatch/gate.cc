#include "common/dispatch/gate.h"

#include <utility>
#include <vector>

#include "absl/time/clock.h"
#include "common/auth/errors.h"
#include "common/auth/limits.h"
#include "common/base/clock.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/channel/endpoint.h"
#include "common/telemetry/log.h"

namespace lairkeep {
namespace {

// A request that follows its headers so soon is not checked again.
constexpr absl::Duration kPromptRequest = absl::Milliseconds(100);

// No id holds a control character.
std::string PlayerKey(const auth::Caller& caller) {
  return caller.role == auth::Role::kPlayer ? absl::StrCat(caller.realm, "\n", caller.player_id) : "";
}

absl::Status CountUp(size_t& count, size_t limit, absl::string_view what) {
  if (count >= limit) return auth::RateLimited(limit, what);
  ++count;
  return absl::OkStatus();
}

void CountDown(absl::flat_hash_map<std::string, size_t>& counts, const std::string& player) {
  if (--counts[player] == 0) counts.erase(player);
}

absl::Status ParseAndFree(RequestBytes& bytes, google::protobuf::Message& request) {
  absl::Status parsed = bytes.Read([&](auto& input) {
    return request.ParseFromZeroCopyStream(&input) ? absl::OkStatus() : MalformedRequest();
  });
  bytes.Free();
  return parsed;
}

absl::Status CheckAllowed(const ServerCall& call) {
  return call.method->Allows(call.caller) ? absl::OkStatus()
                                          : auth::NotAllowed(call.method->name(), call.caller);
}

// `status` is how the call has fared so far.
absl::Status CheckRequest(absl::Status status, const absl::Status& parsed, ServerCall& call) {
  // In place of any other error, which the caller would take to mean that nothing was applied.
  if (parsed.ok() && call.method->LacksRequestId(*call.request) && call.IsAutomaticRetry())
    return auth::RetriedWithoutId();
  status.Update(parsed);
  LK_RETURN_IF_ERROR(status);
  const std::string& realm = call.method->RealmOf(*call.request);
  LK_RETURN_IF_ERROR(CheckOptionalId("realm", realm));
  call.realm = RealmOrDefault(realm);
  if (call.caller.scope == auth::Scope::kSupport && call.method->LacksReason(*call.request))
    return InvalidField("reason", "is required with a support key");
  return call.caller.role == auth::Role::kPlayer && call.realm != call.caller.realm
             ? auth::WrongRealm(call.caller.realm, call.realm)
             : absl::OkStatus();
}

}  // namespace

absl::Status ParseShortRequest(RequestBytes& bytes, google::protobuf::Message& request) {
  const size_t size = bytes.size();
  if (size <= auth::kMaxPlayerRequestBytes) return ParseAndFree(bytes, request);
  bytes.Free();
  return LimitExceeded("the request", size, auth::kMaxPlayerRequestBytes, "bytes");
}

Gate::Gate(const AccessOptions& options, auth::Keys keys)
    : options_(options),
      checks_callers_(options.keys.any()),
      rates_(options.player_rate),
      keys_(options.keys, std::move(keys)),
      keys_edition_(keys_.edition()) {}

absl::StatusOr<auth::Caller> Gate::Identify(absl::string_view authorization) {
  if (!checks_callers_) return auth::Caller{.role = auth::Role::kAdmin};
  return keys_.Identify(authorization, absl::Now());
}

absl::Status Gate::CheckCaller(ServerCall& call) {
  LK_ASSIGN_OR_RETURN(call.caller, Identify(call.Header(kAuthorization)));
  return CheckAllowed(call);
}

absl::Status Gate::Authorize(ServerCall& call) {
  call.started = SteadyNow();
  call.always_log = options_.log_calls;
  call.request = call.method->NewRequest();
  if (const absl::Time deadline = call.transport->Deadline(); deadline != absl::InfiniteFuture())
    call.deadline = call.started + (deadline - absl::Now());
  return CheckCaller(call);
}

absl::Duration Gate::PatienceWith(const auth::Caller& caller) {
  if (caller.role == auth::Role::kNobody) return auth::kPatienceWithStrangers;
  return caller.role == auth::Role::kPlayer ? auth::kPatienceWithPlayers : absl::InfiniteDuration();
}

absl::Duration Gate::PatienceWith(absl::string_view authorization) {
  return PatienceWith(Identify(authorization).value_or(auth::Caller()));
}

absl::Status Gate::Admit(absl::Status status, RequestBytes& bytes, ServerCall& call) {
  const absl::Time now = SteadyNow();
  // Or a call that was begun and held back would outlive its credential.
  const bool was_held = status.ok() && now - call.started > kPromptRequest;
  if (was_held || auth::IsSigningKeyUnknown(status)) status = CheckCaller(call);
  const bool player = call.caller.role == auth::Role::kPlayer;
  const size_t size = bytes.size();
  if (status.ok() && player) status = rates_.Take(PlayerKey(call.caller), size, now);
  if (status.ok()) status = call.method->CheckSize(bytes);
  if (!status.ok() && (size == 0 || size > auth::kMaxPlayerRequestBytes)) {
    bytes.Free();
    return status;
  }
  // A short one is parsed even if it is turned away, for its request id and a stream's place.
  return CheckRequest(std::move(status), ParseAndFree(bytes, *call.request), call);
}

absl::Status Gate::AdmitBatched(const absl::Status& parsed, ServerCall& call) {
  LK_RETURN_IF_ERROR(CheckAllowed(call));
  return CheckRequest(absl::OkStatus(), parsed, call);
}

absl::Status Gate::AddPlayerCall(const auth::Caller& player) {
  MutexLock lock(mutex_);
  return CountUp(calls_of_player_[PlayerKey(player)], auth::kMaxPlayerCalls, "calls in progress");
}

void Gate::RemovePlayerCall(const auth::Caller& player) {
  MutexLock lock(mutex_);
  CountDown(calls_of_player_, PlayerKey(player));
}

absl::Status Gate::AddStream(const ServerCall& call, std::function<void(const absl::Status&)> end) {
  OpenStream stream{.caller = call.caller, .end = std::move(end)};
  if (checks_callers_) stream.authorization = std::string(call.Header(kAuthorization));
  MutexLock lock(mutex_);
  if (const std::string player = PlayerKey(call.caller); !player.empty())
    LK_RETURN_IF_ERROR(CountUp(streams_of_player_[player], options_.max_player_watches, "open watches"));
  streams_.emplace(call.transport.get(), std::move(stream));
  metrics::Watchers(call.method->service()).Increment();
  return absl::OkStatus();
}

void Gate::RemoveStream(const ServerCall& call) {
  MutexLock lock(mutex_);
  const auto stream = streams_.extract(call.transport.get());
  if (stream.empty()) return;
  metrics::Watchers(call.method->service()).Decrement();
  const std::string player = PlayerKey(call.caller);
  if (!player.empty()) CountDown(streams_of_player_, player);
}

void Gate::RenewStream(const Transport& transport, const std::string& authorization) {
  const absl::StatusOr<auth::Caller> caller = Identify(authorization);
  MutexLock lock(mutex_);
  const auto found = streams_.find(&transport);
  if (!checks_callers_ || !caller.ok() || found == streams_.end()) return;
  OpenStream& stream = found->second;
  if (caller->role != stream.caller.role || caller->scope != stream.caller.scope ||
      PlayerKey(*caller) != PlayerKey(stream.caller) || caller->account_id != stream.caller.account_id)
    return;
  stream.authorization = authorization;
  stream.caller = *caller;
  stream.keys_edition = 0;
}

std::string Gate::AuthorizationOfStream(const ServerCall& call) {
  MutexLock lock(mutex_);
  const auto found = streams_.find(call.transport.get());
  return found == streams_.end() ? "" : found->second.authorization;
}

absl::Status Gate::Refresh() {
  if (!checks_callers_) return absl::OkStatus();
  absl::Status reloaded = keys_.Reload();
  const uint64_t edition = keys_.edition();
  if (std::exchange(keys_edition_, edition) != edition) LogInfo("the keys have changed");
  EndLapsedStreams();
  rates_.ForgetIdle(SteadyNow());
  return reloaded;
}

// A new stream is checked once more, since the keys may have changed just after it was admitted.
void Gate::EndLapsedStreams() {
  const absl::Time now = absl::Now();
  std::vector<OpenStream> doubtful;
  {
    MutexLock lock(mutex_);
    for (auto& [transport, stream] : streams_) {
      if (stream.caller.expires > now && stream.keys_edition == keys_edition_) continue;
      stream.keys_edition = keys_edition_;
      doubtful.push_back(stream);
    }
  }
  for (const OpenStream& stream : doubtful) {
    const absl::Status status = keys_.Identify(stream.authorization, now).status();
    if (!status.ok()) stream.end(status);
  }
}

}  // namespace lairkeep
