#include "combat/host/eraser.h"

#include <optional>
#include <utility>

#include "absl/time/clock.h"
#include "combat/host/anonymizing.h"
#include "combat/host/errors.h"
#include "combat/host/limits.h"
#include "combat/store/delivery_admin.h"
#include "combat/store/erasure.h"
#include "common/base/clock.h"
#include "common/base/paging.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"

namespace lairkeep::combat::host {
namespace {

// The longest fight may have to be replayed between two statements.
constexpr postgres::Timeouts kErasureTimeouts{.lock = absl::Seconds(10), .statement = absl::Minutes(5)};
constexpr absl::Duration kHandOverPoll = absl::Milliseconds(50);

// A page token holds one of these, and then the last id that is done.
constexpr char kInFights = 'f';
constexpr char kInDeliveries = 'd';

absl::Status EraseDelivery(postgres::Connection& connection, const store::Key& key,
                           const std::string& player_id, v1::ErasePlayerResponse& response) {
  return connection.Transaction([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const auto queued, store::LockDelivery(connection, key));
    if (!queued) return absl::OkStatus();
    const v1::Delivery& delivery = queued->delivery;
    if (!delivery.damaged() && delivery.loot().player_id() != player_id && delivery.owner_id() != player_id)
      return absl::OkStatus();
    response.set_removed_deliveries(response.removed_deliveries() + 1);
    return store::RemoveDelivery(connection, key);
  });
}

// Without the player's id, which is what was to be forgotten.
void LogErasure(const v1::ErasePlayerRequest& request, const v1::ErasePlayerResponse& response) {
  Log(LogLevel::kInfo,
      absl::StrCat(response.next_page_token().empty() ? "erased" : "is erasing",
                   " a player: ", response.anonymized_encounters(), " more fights anonymized, ",
                   response.removed_encounters(), " removed, ", response.removed_deliveries(),
                   " deliveries removed"),
      {{"realm", RealmOrDefault(request.realm())},
       {"request_id", request.request_id()},
       {"reason", request.reason()}});
}

}  // namespace

Eraser::Eraser(const postgres::Database& database, const Settings& settings, Definitions& definitions,
               std::function<void(const store::Key&)> hand_over)
    : settings_(settings),
      definitions_(definitions),
      hand_over_(std::move(hand_over)),
      worker_(database, 1, kMaxQueuedErasures, kErasureTimeouts) {}

absl::Status Eraser::Erase(postgres::Connection& connection, const v1::ErasePlayerRequest& request,
                           v1::ErasePlayerResponse& response) {
  const std::string realm = RealmOrDefault(request.realm());
  const std::string& player_id = request.player_id();
  LK_ASSIGN_OR_RETURN(const Page page, ReadPage(0, request.page_token()));
  char stage = page.after.empty() ? kInFights : page.after.front();
  if (stage != kInFights && stage != kInDeliveries)
    return InvalidField("page_token", "is not a next_page_token of this call");
  std::string after = page.after.empty() ? "" : page.after.substr(1);

  const auto finish = [&] {
    // A replica that has an ended fight in memory learns of the change at its next save.
    if (response.anonymized_encounters() + response.removed_encounters() > 0)
      absl::SleepFor(settings_.max_unsaved());
    LogErasure(request, response);
    return absl::OkStatus();
  };
  const absl::Time slice_end = SteadyNow() + kErasureSlice;
  do {
    const bool in_fights = stage == kInFights;
    LK_ASSIGN_OR_RETURN(
        const store::SearchPage searched,
        (in_fights ? store::SearchEncounters : store::SearchDeliveries)(connection, realm, player_id, after));
    after = searched.last_id;
    if (after.empty() && !in_fights) return finish();
    if (after.empty()) stage = kInDeliveries;
    for (const std::string& id : searched.found) {
      LK_RETURN_IF_ERROR(in_fights ? EraseFromFight(connection, {realm, id}, player_id, response)
                                   : EraseDelivery(connection, {realm, id}, player_id, response));
      if (SteadyNow() < slice_end) continue;
      after = id;
      break;
    }
  } while (SteadyNow() < slice_end);
  response.set_next_page_token(PageTokenAfter(stage + after));
  return finish();
}

// A running fight is handed over first, so that nothing that it has announced is lost.
absl::Status Eraser::EraseFromFight(postgres::Connection& connection, const store::Key& key,
                                    const std::string& player_id, v1::ErasePlayerResponse& response) {
  std::optional<Anonymized> done;
  const auto attempt = [&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const bool idle, store::ReserveFight(connection, key));
    if (!idle) return absl::OkStatus();
    LK_ASSIGN_OR_RETURN(done, AnonymizeFight(connection, definitions_, key, player_id));
    return absl::OkStatus();
  };
  for (const absl::Time deadline = SteadyNow() + settings_.lease + settings_.max_wait; !done;) {
    if (stopping_) return ShuttingDown();
    if (SteadyNow() > deadline) return Locate(NotOwner(), "encounter " + Quoted(key.id));
    LK_RETURN_IF_ERROR(Locate(connection.Transaction(attempt), "encounter " + Quoted(key.id)));
    if (done) break;
    hand_over_(key);
    absl::SleepFor(kHandOverPoll);
  }
  if (done == Anonymized::kRewritten)
    response.set_anonymized_encounters(response.anonymized_encounters() + 1);
  if (done == Anonymized::kRemoved) response.set_removed_encounters(response.removed_encounters() + 1);
  return absl::OkStatus();
}

}  // namespace lairkeep::combat::host
