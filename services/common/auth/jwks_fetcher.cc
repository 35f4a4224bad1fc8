#include "common/auth/jwks_fetcher.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "common/auth/jwks.h"
#include "common/auth/limits.h"
#include "common/base/clock.h"
#include "common/base/status.h"

namespace lairkeep::auth {

JwksFetcher::JwksFetcher(JwksSource source, Receive receive)
    : source_(std::move(source)),
      receive_(std::move(receive)),
      thread_(absl::Milliseconds(250), [this] { FetchIfDue(); }) {
  const absl::Time deadline = SteadyNow() + kJwksStartWait;
  MutexLock lock(mutex_);
  while (!tried_ && SteadyNow() < deadline) tried_changed_.WaitFor(mutex_, deadline - SteadyNow());
}

void JwksFetcher::FetchSoon() {
  if (!wanted_.exchange(true)) thread_.Wake();
}

absl::Status JwksFetcher::status() {
  MutexLock lock(mutex_);
  return status_;
}

void JwksFetcher::FetchIfDue() {
  const absl::Time now = SteadyNow();
  if (now < next_regular_ && !(wanted_ && now >= next_early_)) return;
  const bool early = wanted_.exchange(false);
  waiters_.OnFetchBegun();
  const absl::Status status = Locate(Fetch(), "--player-jwks");
  waiters_.OnFetchEnded();
  const absl::Time done = SteadyNow();
  if (early) next_early_ = done + kJwksRetry;
  next_regular_ = done + (status.ok() ? source_.refresh : std::min(source_.refresh, kJwksRetry));
  MutexLock lock(mutex_);
  if (status.ok() || (status_.ok() && !stopping_)) status_ = status;
  tried_ = true;
  tried_changed_.NotifyAll();
}

absl::Status JwksFetcher::Fetch() {
  const absl::Time began = absl::Now();
  LK_ASSIGN_OR_RETURN(const std::string text, source_.Download(stopping_));
  LK_ASSIGN_OR_RETURN(std::vector<PublicKey> keys, ParseJwks(text));
  receive_(std::move(keys), began);
  return absl::OkStatus();
}

}  // namespace lairkeep::auth
