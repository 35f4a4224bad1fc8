#include "common/server/gate.h"

#include <grpcpp/impl/codegen/proto_utils.h>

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

}  // namespace

Gate::Gate(const AccessOptions& options, auth::Keys keys)
    : options_(options),
      checks_callers_(options.keys.any()),
      rates_(options.player_rate),
      keyring_(std::make_shared<auth::Keyring>(std::move(keys))) {}

std::shared_ptr<const auth::Keyring> Gate::keyring() {
  MutexLock lock(keyring_mutex_);
  return keyring_;
}

absl::Status Gate::Authorize(ServerCall& call) {
  const absl::Time now = absl::Now();
  call.started = SteadyNow();
  call.always_log = options_.log_calls;
  if (const auto deadline = call.context->deadline(); deadline != decltype(deadline)::max())
    call.deadline = call.started + (absl::FromChrono(deadline) - now);
  LK_ASSIGN_OR_RETURN(call.caller, checks_callers_ ? keyring()->Identify(call.Header(kAuthorization), now)
                                                   : auth::Caller{.role = auth::Role::kAdmin});
  return call.method->Allows(call.caller.role) ? absl::OkStatus()
                                               : auth::NotAllowed(call.method->name(), call.caller.role);
}

absl::Status Gate::Admit(const grpc::ByteBuffer& bytes, ServerCall& call) {
  absl::Status status = Authorize(call);
  const bool player = call.caller.role == auth::Role::kPlayer;
  const size_t size = bytes.Length();
  if (status.ok() && player) status = rates_.Take(PlayerKey(call.caller), size, call.started);
  call.request = call.method->NewRequest();
  // A short one is parsed even if it is turned away, for the log's request id and a stream's place.
  if (status.ok() || size <= auth::kMaxPlayerRequestBytes) {
    // Parsing frees the bytes, which nothing else reads.
    auto* own = const_cast<grpc::ByteBuffer*>(&bytes);
    if (!grpc::SerializationTraits<google::protobuf::Message>::Deserialize(own, call.request.get()).ok()) {
      status.Update(
          InvalidField("the request", "is not this method's message, or has a string that is not UTF-8"));
    } else if (call.method->LacksRequestId(*call.request) && call.IsAutomaticRetry()) {
      // In place of any other error, which the caller would take to mean that nothing was applied.
      return auth::RetriedWithoutId();
    }
  }
  LK_RETURN_IF_ERROR(status);
  const std::string& realm = call.method->RealmOf(*call.request);
  LK_RETURN_IF_ERROR(CheckOptionalId("realm", realm));
  call.realm = RealmOrDefault(realm);
  return player && call.realm != call.caller.realm ? auth::WrongRealm(call.caller.realm, call.realm)
                                                   : absl::OkStatus();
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
  OpenStream stream{.player = PlayerKey(call.caller), .expires = call.caller.expires, .end = std::move(end)};
  if (checks_callers_) stream.authorization = std::string(call.Header(kAuthorization));
  MutexLock lock(mutex_);
  if (!stream.player.empty())
    LK_RETURN_IF_ERROR(
        CountUp(streams_of_player_[stream.player], options_.max_player_watches, "open watches"));
  streams_.emplace(&call, std::move(stream));
  metrics::Watchers(call.method->service()).Increment();
  return absl::OkStatus();
}

void Gate::RemoveStream(const ServerCall& call) {
  MutexLock lock(mutex_);
  const auto stream = streams_.extract(&call);
  if (stream.empty()) return;
  metrics::Watchers(call.method->service()).Decrement();
  const std::string& player = stream.mapped().player;
  if (!player.empty()) CountDown(streams_of_player_, player);
}

absl::Status Gate::Refresh() {
  if (!checks_callers_) return absl::OkStatus();
  absl::Status reloaded = ReloadKeys();
  EndLapsedStreams();
  rates_.ForgetIdle(SteadyNow());
  return reloaded;
}

absl::Status Gate::ReloadKeys() {
  LK_ASSIGN_OR_RETURN(auth::Keys keys, auth::Keys::Read(options_.keys));
  const std::shared_ptr<const auth::Keyring> old = keyring();
  if (keys == old->keys()) return absl::OkStatus();
  LogInfo("the keys have changed");
  ++keys_edition_;
  MutexLock lock(keyring_mutex_);
  keyring_ = std::make_shared<auth::Keyring>(std::move(keys));
  return absl::OkStatus();
}

// A new stream is checked once more, since the keys may have changed just after it was admitted.
void Gate::EndLapsedStreams() {
  const absl::Time now = absl::Now();
  std::vector<OpenStream> doubtful;
  {
    MutexLock lock(mutex_);
    for (auto& [call, stream] : streams_) {
      if (stream.expires > now && stream.keys_edition == keys_edition_) continue;
      stream.keys_edition = keys_edition_;
      doubtful.push_back(stream);
    }
  }
  const std::shared_ptr<const auth::Keyring> keys = keyring();
  for (const OpenStream& stream : doubtful) {
    const absl::Status status = keys->Identify(stream.authorization, now).status();
    if (!status.ok()) stream.end(status);
  }
}

}  // namespace lairkeep
