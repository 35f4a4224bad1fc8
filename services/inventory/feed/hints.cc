#include "inventory/feed/hints.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "common/base/random_id.h"
#include "common/base/text.h"

namespace lairkeep::inventory {
namespace {

constexpr char kChannel[] = "lairkeep_inventory";
// A payload is a signature and then hints, each of this many hexadecimal digits.
constexpr size_t kHintDigits = 8;
// PostgreSQL allows 7,999.
constexpr size_t kPayloadBytes = 7'900;
constexpr size_t kMaxPendingHints = 100'000;
// After a send, the next waits this long and so carries more.
constexpr absl::Duration kSendPause = absl::Milliseconds(5);

constexpr postgres::Statement kNotify{
    "SELECT pg_notify($1::text, payload) FROM unnest($2::text[]) t(payload)"};

}  // namespace

Hint HintFor(absl::string_view realm, absl::string_view inventory_id) {
  const uint64_t hash = StableHash(realm) * 31 + StableHash(inventory_id);
  return static_cast<Hint>(hash ^ hash >> 32U);
}

HintChannel::HintChannel(const postgres::Database& database, const postgres::Database& listen_database,
                         Receiver receiver)
    : receiver_(std::move(receiver)),
      signature_(RandomId().substr(0, kHintDigits)),
      send_connection_(database, {}, postgres::Planning::kOnce),
      listen_connection_(listen_database),
      sender_(absl::InfiniteDuration(), [this] { SendPending(); }),
      listener_(absl::ZeroDuration(), [this] { Listen(); }) {}

void HintChannel::Announce(const std::vector<Hint>& hints) {
  {
    MutexLock lock(mutex_);
    if (pending_.size() < kMaxPendingHints) pending_.insert(hints.begin(), hints.end());
  }
  sender_.Wake();
}

void HintChannel::SendPending() {
  absl::flat_hash_set<Hint> hints;
  {
    MutexLock lock(mutex_);
    hints.swap(pending_);
  }
  if (hints.empty()) return;
  postgres::Array payloads = postgres::Array::OfText();
  std::string payload = signature_;
  for (const Hint hint : hints) {
    if (payload.size() >= kPayloadBytes) {
      payloads.Add(payload);
      payload = signature_;
    }
    absl::StrAppend(&payload, absl::Hex(hint, absl::kZeroPad8));
  }
  payloads.Add(payload);
  send_connection_.Run(kNotify, {absl::string_view(kChannel), payloads}).IgnoreError();
  absl::SleepFor(kSendPause);
}

void HintChannel::Listen() {
  constexpr absl::Duration kWait = absl::Milliseconds(100);
  const auto payloads = listen_connection_.AwaitNotifications(kChannel, kWait);
  if (!payloads.ok()) {
    receiver_(payloads.status());
    return absl::SleepFor(kWait);
  }
  std::vector<Hint> hints;
  for (const absl::string_view payload : *payloads) {
    if (absl::StartsWith(payload, signature_)) continue;
    for (size_t at = kHintDigits; at < payload.size(); at += kHintDigits) {
      if (Hint hint = 0; absl::SimpleHexAtoi(payload.substr(at, kHintDigits), &hint)) hints.push_back(hint);
    }
  }
  receiver_(hints);
}

}  // namespace lairkeep::inventory
