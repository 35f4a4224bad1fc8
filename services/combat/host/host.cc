#include "combat/host/host.h"

#include <algorithm>

#include "combat/host/admission.h"
#include "combat/host/errors.h"
#include "combat/host/limits.h"
#include "combat/host/thread_scheduler.h"
#include "combat/store/deliveries.h"
#include "combat/store/pruning.h"
#include "common/base/clock.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/telemetry/log.h"
#include "common/telemetry/metrics.h"

namespace lairkeep::combat::host {

Host::Host(const postgres::Database& database, Settings settings)
    : settings_(std::move(settings)),
      self_{.id = RandomId(), .lease = settings_.lease},
      fights_("fights", settings_.max_fights),
      finished_fights_("ended fights being read", settings_.max_fights),
      answer_bytes_("bytes of request ids and their answers", settings_.max_answer_bytes),
      threads_(settings_),
      saver_(std::in_place, database, settings_.lease, [this](const store::Key& key) { HandOver(key); }),
      workers_(std::in_place, database, settings_.database_workers,
               settings_.max_calls + settings_.max_watches),
      replay_worker_(std::in_place, database, 1, kMaxQueuedReplays),
      // Under max_wait, so that a caller is told why it waited.
      inventory_(std::in_place, settings_.inventory, settings_.max_wait * 0.8),
      delivery_worker_(std::in_place, database, settings_, *inventory_),
      eraser_(std::in_place, database, settings_, definitions_,
              [this](const store::Key& key) { HandOver(key); }),
      dependencies_{.settings = settings_,
                    .clock = clock_,
                    .inventory = *inventory_,
                    .workers = *workers_,
                    .new_scheduler =
                        [this](const Ledger& ledger) {
                          return std::make_unique<ThreadScheduler>(threads_, ledger.key().id,
                                                                   ledger.manual());
                        },
                    .save = std::bind_front(&Saver::Submit, &*saver_),
                    .on_deliveries = [this] { delivery_worker_->Wake(); },
                    .on_retired = [this](const store::Key& key) { directory_.Remove(key); }},
      loader_({dependencies_, directory_, definitions_, fights_, finished_fights_, answer_bytes_}),
      sweep_connection_(database),
      prune_connection_(database) {
  metrics::MaxFights().Set(static_cast<double>(settings_.max_fights));
  metrics::Takeovers();
  metrics::LostLeases();
}

Host::~Host() {
  phase_ = Phase::kDraining;
  sweeps_.reset();
  prunes_.reset();
  replay_worker_.reset();
  eraser_.reset();
  threads_.Stop();
  delivery_worker_.reset();
  inventory_.reset();
  workers_.reset();
  saver_.reset();
}

void Host::Start(const std::string& address) {
  self_.address = address;
  phase_ = Phase::kServing;
  sweeps_.emplace(settings_.save_interval, [this] { Sweep(); });
  prunes_.emplace(
      std::min({absl::Seconds(10), settings_.request_id_retention, settings_.encounter_retention}), [this] {
        Prune();
        MeasureOutbox();
      });
}

void Host::Drain() {
  phase_ = Phase::kDraining;
  eraser_->Stop();
  if (const size_t dropped = directory_.HandOverAll(2 * settings_.max_wait); dropped > 0) {
    LogWarning(
        absl::StrCat("fights that could not be handed over, and resume from their last saves: ", dropped));
  }
}

absl::Status Host::CheckServing() const {
  const Phase phase = phase_;
  if (phase == Phase::kServing) return absl::OkStatus();
  return phase == Phase::kStarting ? Starting() : ShuttingDown();
}

absl::Status Host::CheckRoomFor(const v1::Setup& setup) const {
  // The fights that are here go on adding request ids until they end, so the other half is theirs.
  if (const size_t half = settings_.max_answer_bytes / 2; answer_bytes_.used() > half)
    return Overloaded("bytes of request ids and answers, for taking new fights", half);
  return FirstError({fights_.Check(), threads_.CheckKeepingUp(setup.clock() == v1::CLOCK_MANUAL)});
}

void Host::Create(NewFight fight, absl::Time deadline, Done<stored::Answer> done) {
  if (const absl::Status status = CheckServing(); !status.ok()) return done(status);
  const auto shared = std::make_shared<NewFight>(std::move(fight));
  const auto submit = [this, shared, deadline, done = std::move(done)](absl::Status precondition) {
    shared->precondition = std::move(precondition);
    const absl::Status queued =
        workers_->Submit([this, shared, deadline, done](postgres::Connection& connection) {
          if (SteadyNow() > deadline) return done(DeadlinePassed());
          CreateOnWorker(connection, *shared, done);
        });
    if (!queued.ok()) done(queued);
  };
  // Even at the limit the database is asked, as the request may be a repeat.
  if (const absl::Status room = CheckRoomFor(shared->setup); !room.ok()) return submit(room);
  const v1::Setup& setup = shared->setup;
  Admit(*inventory_, shared->key.realm, {setup.players().begin(), setup.players().end()},
        setup.party_inventory_id(), [shared, submit](const absl::StatusOr<Admitted>& admitted) {
          if (admitted.ok()) {
            *shared->setup.mutable_players() = {admitted->players.begin(), admitted->players.end()};
            shared->setup.set_party_owner_id(admitted->party_owner_id);
          }
          submit(admitted.status());
        });
}

void Host::CreateOnWorker(postgres::Connection& connection, NewFight fight,
                          const Done<stored::Answer>& done) {
  const store::Key key = fight.key;
  fight.precondition.Update(CheckServing());
  // Taken before the row is written, so that racing creations cannot pass the limit together.
  absl::StatusOr<Quota::Share> place = fights_.TakeOne();
  fight.precondition.Update(place.status());
  absl::StatusOr<stored::Answer> answer = CreateFight(connection, self_, definitions_, std::move(fight));
  if (!answer.ok()) return done(ContentionAsOutage(answer.status()));
  // The fight exists whatever comes of this: if it fails, the next call or sweep claims it.
  if (directory_.Await(key, [answer = std::move(answer), done](const auto& /*location*/) { done(answer); })) {
    loader_.LookUp(connection, self_, key, CheckServing().ok(),
                   place.ok() ? std::optional(*std::move(place)) : std::nullopt);
  }
}

void Host::Locate(const store::Key& key, Done<Location> done) {
  if (phase_ == Phase::kStarting) return done(Starting());
  if (!directory_.Await(key, std::move(done))) return;
  const absl::Status queued = workers_->Submit([this, key](postgres::Connection& connection) {
    loader_.LookUp(connection, self_, key, CheckServing().ok());
  });
  if (!queued.ok()) directory_.Publish(key, queued);
}

void Host::HandOver(const store::Key& key) {
  if (const auto fight = directory_.Find(key)) fight->HandOver();
}

void Host::Sweep() {
  metrics::Fights().Set(static_cast<double>(fights_.used()));
  // After an outage every lease has run out. Owners that still live get the first chance to renew theirs.
  if (SteadyNow() < sweep_from_ && sweep_connection_.Script("SELECT 1").ok()) return;
  while (CheckServing().ok()) {
    const absl::StatusOr<bool> claimed = loader_.ClaimUnowned(sweep_connection_, self_);
    if (absl::IsUnavailable(claimed.status())) sweep_from_ = SteadyNow() + settings_.max_unsaved();
    if (absl::IsInternal(claimed.status())) LogError(claimed.status().message());
    if (!claimed.value_or(false)) return;
  }
}

void Host::Prune() {
  int64_t stuck_answers = 0;
  int64_t stuck_encounters = 0;
  for (bool more = true; more && CheckServing().ok();) {
    const auto answers =
        store::PruneAnswers(prune_connection_, settings_.request_id_retention, stuck_answers);
    const auto encounters =
        store::PruneEncounters(prune_connection_, settings_.encounter_retention, stuck_encounters);
    for (const absl::Status& status : {answers.status(), encounters.status()}) {
      if (absl::IsInternal(status)) LogError(status.message());
    }
    more = answers.value_or(false) || encounters.value_or(false);
  }
}

void Host::MeasureOutbox() {
  const absl::StatusOr<store::Undelivered> outbox = store::CountUndelivered(prune_connection_);
  if (!outbox.ok()) return;
  metrics::Undelivered("waiting").Set(static_cast<double>(outbox->waiting));
  metrics::Undelivered("parked").Set(static_cast<double>(outbox->parked));
  const absl::Time now = absl::Now();
  metrics::OldestUndelivered().Set(
      absl::ToDoubleSeconds(now - std::min(now, outbox->waiting_since.value_or(now))));
}

}  // namespace lairkeep::combat::host
