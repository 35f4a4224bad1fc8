#include "combat/host/hosted_fight.h"

#include <algorithm>

#include "combat/host/errors.h"
#include "combat/host/limits.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"
#include "common/telemetry/metrics.h"

namespace lairkeep::combat::host {
namespace {

// A finished fight stays loaded for this long after its last use, as reads tend to come in runs.
constexpr absl::Duration kReaderLinger = absl::Seconds(1);

}  // namespace

HostedFight::HostedFight(const HostDependencies& dependencies, std::unique_ptr<Ledger> ledger,
                         absl::Time claimed_at, Quota::Share place)
    : dependencies_(dependencies),
      settings_(dependencies.settings),
      ledger_(std::move(ledger)),
      scheduler_(dependencies.new_scheduler(*ledger_)),
      lease_(settings_, *ledger_, claimed_at),
      calls_(*ledger_, settings_.max_wait),
      items_(*ledger_),
      watchers_(*ledger_, dependencies.workers, settings_.heartbeat),
      attendance_(settings_, *ledger_, Now()),
      place_(std::move(place)),
      wanted_at_(Now()) {}

template <typename Work>
std::function<void()> HostedFight::Task(Work work) {
  return [self = shared_from_this(), work = std::move(work)]() mutable {
    work();
    self->Advance();
  };
}

void HostedFight::Start() {
  const auto visit = [this](int64_t beat) {
    if (!retired()) Visit(beat);
    return !retired();
  };
  scheduler_->Start({.visit = visit,
                     .on_new_beats = [this] { beat_.reset(); },
                     .owner = shared_from_this(),
                     .footprint = {MemoryOf(*this), MemoryOf(*ledger_), ledger_->fight().memory()}});
}

void HostedFight::Submit(Write write, CallOptions options, Done<stored::Answer> done) {
  const bool ends_fight = write.ends_fight();
  options.fence = write.fence;
  auto run = [this, write = std::move(write), done] {
    if (const absl::Status status = ledger_->Begin(write); !status.ok()) return done(status);
    calls_.AwaitAnswer(write, done);
    calls_.NoteProgress(Now());
    if (!ledger_->held()) calls_.AnswerWriters();
  };
  Enqueue({.writes = true,
           .ends_fight = ends_fight,
           .options = std::move(options),
           .run = std::move(run),
           .refuse = std::move(done)});
}

void HostedFight::Describe(CallOptions options, Done<v1::Encounter> done) {
  auto run = [this, done] {
    v1::Encounter encounter;
    ledger_->Describe(Detail::kFull, encounter);
    done(std::move(encounter));
  };
  Enqueue({.options = std::move(options), .run = std::move(run), .refuse = std::move(done)});
}

void HostedFight::ListEvents(const EventQuery& query, CallOptions options, Done<EventPage> done) {
  auto run = [this, query, done] { ReadEventPage(*ledger_, query, dependencies_.workers, done); };
  Enqueue({.options = std::move(options), .run = std::move(run), .refuse = std::move(done)});
}

void HostedFight::Watch(v1::WatchEncounterRequest request, std::shared_ptr<WatchSink> sink,
                        std::function<void(absl::Status)> refused) {
  CallOptions options{.player_id = sink->player_id(), .fence = FenceOfReader(request)};
  auto run = [this, request = std::move(request), sink = std::move(sink)] {
    watchers_.Add(request, sink, Now());
  };
  Enqueue({.options = std::move(options), .run = std::move(run), .refuse = std::move(refused)});
}

void HostedFight::Enqueue(CallQueue::Call call) {
  call.arrived_at = Now();
  scheduler_->Post(Task([this, call = std::move(call)]() mutable { calls_.Push(std::move(call)); }));
}

void HostedFight::HandOver() {
  scheduler_->Post(
      Task([this] { lease_.state() == State::kUnleased ? Retire(ShuttingDown()) : lease_.BeginHandOver(); }));
}

void HostedFight::Drop() {
  scheduler_->Post(Task([this] { Retire(ShuttingDown()); }));
}

void HostedFight::Visit(int64_t beat) {
  watchers_.Prefetch();
  absl::Time now = Now();
  if (!watchers_.empty()) wanted_at_ = now;
  if (!beat_ || !lease_.Fresh(now)) beat_ = beat;
  if (lease_.CanPublish(now)) now = RunTicks(beat, now);
  if (lease_.CanPublish(now)) watchers_.Serve(beat, now);
  if (lease_.CanPublish(now)) MindIdleness(now);
  Advance();
  calls_.RefuseOverdue(now, [&] { return WhyStalled(now); });
  // So that they look for it on another replica.
  if (!watchers_.empty() && lease_.MayHaveLapsed(now)) watchers_.CloseAll(WhyStalled(now));
}

// Returns the time afterwards.
absl::Time HostedFight::RunTicks(int64_t beat, absl::Time now) {
  const absl::Time until = now + kCatchUpSlice;
  int64_t owed = ledger_->manual() ? 0 : std::min(beat - *beat_, kMaxCatchUpTicks);
  for (; owed > 0 && !ledger_->held() && now < until; now = Now(), --owed) ledger_->Tick();
  beat_ = ledger_->held() ? beat : beat - owed;
  return now;
}

void HostedFight::MindIdleness(absl::Time now) {
  if (lease_.state() != State::kUnleased) return attendance_.OnVisit(watchers_.Attended(), now);
  if (now - wanted_at_ > kReaderLinger) Retire(NotOwner());
}

// Does all that can be done now. Everything that happens to the fight ends with this.
void HostedFight::Advance() {
  absl::Time now = Now();
  for (; lease_.CanPublish(now); now = Now()) {
    items_.SendDue(now, [this](const stored::Intent& intent, bool repeat) { Consume(intent, repeat); });
    if (items_.Settle() || RunNextCall(now)) continue;
    if (!ledger_->StepCanGoOn()) break;
    ledger_->ContinueStep();
    calls_.NoteProgress(Now());
  }
  if (retired()) return calls_.RefuseWaiting(NotOwner());
  if (!lease_.outage().ok() && !lease_.CanPublish(now)) {
    calls_.RefuseWriters(lease_.outage());
    calls_.RefuseWaiting(lease_.outage());
  }
  SaveIfDue(now);
}

bool HostedFight::RunNextCall(absl::Time now) {
  const std::optional<CallQueue::Call> call = calls_.TakeNext();
  if (!call) return false;
  if (now > call->options.deadline) {
    call->refuse(DeadlinePassed());
  } else if (!ledger_->ShownTo(call->options.player_id)) {
    call->refuse(EncounterNotFound(ledger_->key()));
  } else {
    // A reader goes first, so that it learns that the fight was paused.
    if (!call->writes) call->run();
    wanted_at_ = now;
    if (ledger_->IsRunBy(call->options.player_id, call->options.fence)) attendance_.OnSignOfLife(now);
    if (call->writes) call->run();
  }
  return true;
}

absl::Status HostedFight::WhyStalled(absl::Time now) const {
  if (!lease_.CanPublish(now) && lease_.SavesAreLate(now)) return SaveOverdue();
  if (ledger_->StepCanGoOn()) return EncounterBusy("a step is still running");
  if (!ledger_->TakesWrites()) return InventoryUnavailable("an item's use is not settled yet");
  return EncounterBusy(scheduler_->costly() ? "its own ticks and views take too long"
                                            : "this replica is falling behind");
}

void HostedFight::Consume(const stored::Intent& intent, bool repeat) {
  const auto on_result = [this, self = shared_from_this(),
                          use_id = intent.use_id()](const absl::StatusOr<v1::LootItem>& result) {
    scheduler_->Post(Task([this, use_id, result] {
      items_.OnResult(use_id, result, Now());
      if (absl::IsUnavailable(result.status()) && ledger_->manual())
        calls_.RefuseStepAndWrites(result.status());
    }));
  };
  dependencies_.inventory.Consume(ledger_->key().realm, ledger_->key().id, intent, repeat, on_result);
}

void HostedFight::SaveIfDue(absl::Time now) {
  std::shared_ptr<const store::Save> save = lease_.TakeDueSave(now);
  if (save == nullptr) return;
  lease_.OnSent(Now());
  dependencies_.save(std::move(save), /*urgent=*/!lease_.CanPublish(now),
                     [this, self = shared_from_this()](const absl::StatusOr<store::SaveResult>& result) {
                       lease_.OnAnswered(Now());
                       scheduler_->PostFirst(Task([this, result] { OnSaveResult(result); }));
                     });
}

void HostedFight::OnSaveResult(const absl::StatusOr<store::SaveResult>& result) {
  if (retired()) return;
  const absl::Time now = Now();
  if (!result.ok() || *result == store::SaveResult::kLocked) return lease_.OnNotSaved(result.status(), now);
  if (*result == store::SaveResult::kFenced) {
    if (lease_.state() != State::kUnleased) {
      metrics::LostLeases().Increment();
      LogWarning(absl::StrCat("lost the lease of encounter ", Quoted(ledger_->key().id), " in epoch ",
                              ledger_->epoch()));
    }
    return Retire(EncounterMoved());
  }
  const bool handing_over = lease_.state() == State::kHandingOver;
  const std::shared_ptr<const store::Save> save = lease_.OnSaved();
  if (!save->deliveries.empty()) dependencies_.on_deliveries();
  if (save->lease == store::Save::kClose) {
    place_.Resize(0);
    if (const absl::string_view reason = ledger_->log().last_reason(); !reason.empty())
      LogWarning(absl::StrCat("encounter ", Quoted(save->key.id), " is abandoned: ", reason));
  }
  if (!ledger_->held()) {
    calls_.AnswerWriters();
    if (lease_.Fresh(now)) watchers_.Serve(beat_.value_or(0), now);
  }
  ledger_->Tidy(*save, now);
  if (handing_over && save->lease != store::Save::kRenew) Retire(EncounterMoved());
}

void HostedFight::Retire(const absl::Status& reason) {
  if (retired()) return;
  lease_.Retire();
  place_.Resize(0);
  // First, so that a call which is refused and tries again does not find this fight.
  dependencies_.on_retired(ledger_->key());
  watchers_.CloseAll(reason);
  calls_.RefuseWriters(reason);
  calls_.RefuseWaiting(NotOwner());
}

}  // namespace lairkeep::combat::host
