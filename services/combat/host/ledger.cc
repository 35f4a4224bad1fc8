#include "combat/host/ledger.h"

#include <algorithm>

#include "combat/host/anonymizing.h"
#include "combat/host/errors.h"
#include "combat/host/limits.h"
#include "combat/host/step.h"
#include "combat/sim/errors.h"
#include "combat/sim/limits.h"
#include "common/auth/errors.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat::host {
namespace {

// Who is in a fight, and whether it goes on, is never rolled back. These calls also answer with the view.
bool ChangesWhoFights(v1::CommandKind kind) {
  return kind == v1::COMMAND_KIND_JOIN || kind == v1::COMMAND_KIND_LEAVE || kind == v1::COMMAND_KIND_END ||
         kind == v1::COMMAND_KIND_PAUSE || kind == v1::COMMAND_KIND_RESUME;
}

v1::Command SettlingCommand(int64_t use_id, const absl::Status& consumed) {
  v1::Command command;
  command.set_kind(consumed.ok() ? v1::COMMAND_KIND_ITEM_CONSUMED : v1::COMMAND_KIND_ITEM_REFUSED);
  command.set_use_id(use_id);
  const std::string reason = Printable(consumed.message()).substr(0, kMaxReasonBytes);
  command.set_reason(reason.substr(0, ValidUtf8Prefix(reason)));
  return command;
}

v1::Loot RefundOf(const stored::Intent& intent, const v1::LootItem& item) {
  v1::Loot loot;
  loot.set_player_id(intent.player_id());
  loot.set_inventory_id(intent.inventory_id());
  *loot.add_items() = item;
  return loot;
}

}  // namespace

Ledger::Ledger(store::SavedFight saved, Fight fight, const stored::AnswerList& answers,
               std::vector<uint64_t> marks, const Settings& settings, const Clock& clock, Quota& answer_bytes)
    : settings_(settings),
      clock_(clock),
      key_(std::move(saved.key)),
      boss_version_(saved.boss_version),
      epoch_(saved.epoch),
      history_(saved.history),
      fight_(std::move(fight)),
      log_(fight_.sequence()),
      answers_(answer_bytes, settings.request_id_retention, answers, clock.Now()),
      applied_(fight_, answer_bytes, std::move(marks), saved.state),
      intents_(saved.state.intents().begin(), saved.state.intents().end()),
      recording_bytes_(saved.state.recording_bytes()),
      event_bytes_(saved.state.event_bytes()),
      fence_(saved.state.fence()),
      end_seen_(fight_.over()),
      captured_revision_(saved.revision),
      confirmed_revision_(saved.revision) {
  if (saved.state.has_step()) step_ = std::move(*saved.state.mutable_step());
  // A creation, and release 1, stored answers without marks.
  for (const stored::Remembered& remembered : answers.answers()) applied_.Add(remembered.request().key());
  if (step_) applied_.Add(step_->request().key());
  // Release 1 kept no index of players.
  if (fight_.rules_version() == 1) unsaved_joiners_ = fight_.PlayerIds();
  // A rebuilt fight can have nothing left to do, and yet be open. The next save closes it.
  if (finished() && !saved.closed) Hold();
}

void Ledger::Describe(Detail detail, v1::Encounter& encounter) const {
  fight_.Describe(detail, encounter);
  encounter.set_epoch(epoch_);
  if (detail == Detail::kFull) encounter.set_boss_version(boss_version_);
}

bool Ledger::Continues(int64_t epoch, int64_t sequence) const {
  return (epoch == 0 || (epoch <= epoch_ && history_.Continues(epoch, sequence))) &&
         sequence <= log_.last_sequence();
}

absl::Status Ledger::Admit(const Write& write) const {
  if (fight_.over()) return sim::EncounterOver(fight_.status());
  if (IsFenced(write.fence)) return Fenced(write.fence, fence_);
  if (write.ticks && !manual()) return WrongClock();
  if (write.ticks > 0 && fight_.paused_on_request()) return sim::EncounterPaused();
  LK_RETURN_IF_ERROR(write.precondition);
  if (write.ends_fight()) return absl::OkStatus();
  // Players cannot use up the room that the game server needs.
  const size_t divisor = write.command.sender_id().empty() ? 1 : 2;
  const size_t room = settings_.max_recording_bytes / divisor;
  // A full fight can still change hands, and is not left paused. Neither can make its recording grow on.
  const bool resumes = write.command.kind() == v1::COMMAND_KIND_RESUME && fight_.paused_on_request();
  if (recording_bytes_ >= room && !write.acquires_fence && !resumes) return RecordingFull(room);
  const auto refused = item_refused_at_.find(write.command.sender_id());
  if (refused != item_refused_at_.end() && clock_.Now() < refused->second + kPauseAfterRefusedItem &&
      std::ranges::count(write.command.inputs(), v1::INPUT_KIND_USE_ITEM, &v1::Input::kind) > 0) {
    return auth::RateLimited(1, "refused use of an item a second");
  }
  if (write.request.key().empty()) return absl::OkStatus();
  return FirstError({applied_.CheckRoom(write.request.key()), answers_.CheckRoom(divisor)});
}

absl::Status Ledger::Begin(const Write& write) {
  std::optional<stored::Answer>& first = write.ticks ? step_answer_ : answer_;
  LK_ASSIGN_OR_RETURN(first, answers_.Find(write.request));
  if (first) return absl::OkStatus();
  if (applied_.Contains(write.request.key())) return AlreadyApplied(PartsOfKey(write.request.key()).second);
  LK_RETURN_IF_ERROR(Admit(write));
  // A fence that a restore has lost. Epochs have skipped ahead since, which tells it from a made-up number.
  if (write.fence > fence_ && write.fence < epoch_ && write.command.sender_id().empty()) fence_ = write.fence;
  if (write.ticks) return BeginStep(write);
  if (write.acquires_fence) {
    AcquireFence(write);
    return absl::OkStatus();
  }
  LK_ASSIGN_OR_RETURN(const Outcome outcome, Run(write.command));
  applied_.Add(write.request.key());
  Absorb();
  stored::Answer answer;
  answer.mutable_verdicts()->Add(outcome.verdicts.begin(), outcome.verdicts.end());
  answer.mutable_hits()->Add(outcome.hits.begin(), outcome.hits.end());
  if (ChangesWhoFights(write.command.kind())) {
    Describe(Detail::kFull, *answer.mutable_encounter());
    Hold();
  }
  answer_ = Finish(write.request, std::move(answer));
  return absl::OkStatus();
}

void Ledger::AcquireFence(const Write& write) {
  // Epochs skip far ahead after a restore, so no number is given twice.
  fence_ = std::max(fence_ + 1, epoch_);
  applied_.Add(write.request.key());
  Hold();
  stored::Answer answer;
  answer.set_fence(fence_);
  answer_ = Finish(write.request, std::move(answer));
}

absl::Status Ledger::BeginStep(const Write& write) {
  Outcome outcome;
  if (!write.command.inputs().empty()) {
    LK_ASSIGN_OR_RETURN(outcome, Run(write.command));
  }
  applied_.Add(write.request.key());
  step_.emplace();
  *step_->mutable_request() = write.request;
  step_->set_ticks_left(*write.ticks);
  step_->mutable_answer()->mutable_verdicts()->Add(outcome.verdicts.begin(), outcome.verdicts.end());
  Absorb();
  if (StepCanGoOn()) ContinueStep();
  return absl::OkStatus();
}

void Ledger::ContinueStep() {
  const absl::Time slice_end = clock_.Now() + kStepSlice;
  Hold();
  while (HasTicksToRun(*step_) && !fight_.over()) {
    CountTick(fight_.Tick(new_events_), *step_);
    Absorb();
    if (log_.unsaved_bytes() >= kMaxUnsavedBytes || clock_.Now() > slice_end) return;
  }
  stored::Step step = *std::exchange(step_, std::nullopt);
  Describe(Detail::kFull, *step.mutable_answer()->mutable_encounter());
  if (!fight_.over()) step.mutable_answer()->set_ticks_left(step.ticks_left());
  step_answer_ = Finish(step.request(), std::move(*step.mutable_answer()));
}

stored::Answer Ledger::Finish(const stored::RequestId& request, stored::Answer answer) {
  answer.set_tick(fight_.tick());
  answer.set_epoch(epoch_);
  answers_.Remember(request, answer, clock_.Now());
  if (answers_.unsaved_bytes() >= kMaxUnsavedBytes) Hold();
  return answer;
}

void Ledger::Tick() {
  if (fight_.status() != v1::ENCOUNTER_STATUS_RUNNING) return;
  fight_.Tick(new_events_);
  Absorb();
}

void Ledger::Apply(v1::CommandKind kind, absl::string_view reason) {
  v1::Command command;
  command.set_kind(kind);
  command.set_reason(std::string(reason));
  if (Run(command).ok()) Absorb();
}

void Ledger::Settle(int64_t use_id, const absl::StatusOr<v1::LootItem>& consumed) {
  const auto intent = std::ranges::find(intents_, use_id, &stored::Intent::use_id);
  if (intent == intents_.end()) return;
  const v1::Loot refund = RefundOf(*intent, consumed.value_or(v1::LootItem()));
  // Named after the consumption that it undoes, so that it is the same refund after a restore.
  const std::string refund_id = intent->request_id() + "-refund";
  // An item that may have been taken has its effect, and is neither taken again nor given back.
  const absl::Status taken = IsForgotten(consumed.status()) ? absl::OkStatus() : consumed.status();
  if (!taken.ok()) item_refused_at_[intent->player_id()] = clock_.Now();
  intents_.erase(intent);
  Hold();
  const absl::StatusOr<Outcome> outcome = Run(SettlingCommand(use_id, taken));
  if (consumed.ok() && (!outcome.ok() || outcome->refund))
    EnqueueDelivery(v1::DELIVERY_KIND_REFUND, refund_id, refund);
  Absorb();
  if (step_ && outcome.ok()) SettleVerdict(outcome->verdicts.front(), *step_);
}

// Absorb() must follow if it succeeds.
absl::StatusOr<Outcome> Ledger::Run(v1::Command command) {
  if (command.kind() == v1::COMMAND_KIND_JOIN &&
      !sim::Rules{fight_.rules_version()}.rejoining_replaces_inventory())
    command.set_replaces_inventory(true);
  const bool recorded = !fight_.over();
  LK_ASSIGN_OR_RETURN(Outcome outcome, fight_.Apply(command, new_events_));
  OpenIntents(command, outcome);
  if (command.kind() == v1::COMMAND_KIND_JOIN) unsaved_joiners_.push_back(command.player().player_id());
  if (recorded) {
    v1::Recording part;
    v1::RecordedCommand& entry = *part.add_commands();
    entry.set_tick(fight_.tick());
    *entry.mutable_command() = std::move(command);
    part.AppendToString(&unsaved_commands_);
    recording_bytes_ += part.GetCachedSize();
  }
  return outcome;
}

void Ledger::OpenIntents(const v1::Command& command, const Outcome& outcome) {
  for (int index = 0; index < std::ssize(outcome.verdicts); ++index) {
    const v1::Verdict& verdict = outcome.verdicts[index];
    if (verdict.kind() != v1::VERDICT_KIND_PENDING) continue;
    for (const ItemUse& use : fight_.PendingItemUses()) {
      if (use.use_id != verdict.use_id()) continue;
      stored::Intent& intent = intents_.emplace_back();
      intent.set_use_id(use.use_id);
      intent.set_request_id(OrderedId());
      intent.set_player_id(use.player_id);
      intent.set_inventory_id(use.inventory_id);
      intent.set_item_id(use.item_id);
      intent.set_slot(command.inputs(index).slot());
      Hold();
    }
  }
}

// Takes in what the last command or tick did.
void Ledger::Absorb() {
  unsaved_ = true;
  ++changes_;
  if (!new_events_.list.empty()) {
    stored::EventList list;
    fight_.Describe(new_events_, *list.mutable_events());
    if (step_) AddStepEvents(list, *step_);
    event_bytes_ += log_.Append(list);
  }
  new_events_.Clear();
  if (event_bytes_ > settings_.max_event_bytes && !fight_.over())
    return Apply(v1::COMMAND_KIND_ABANDON, TooManyEvents(settings_.max_event_bytes).message());
  if (manual() || std::max(log_.unsaved_bytes(), unsaved_commands_.size()) >= kMaxUnsavedBytes) Hold();
  if (!fight_.over() || std::exchange(end_seen_, true)) return;
  Hold();
  const v1::Result result = fight_.Result();
  for (const v1::Loot& loot : result.loot()) {
    v1::Loot items = loot, exchange = loot;
    items.clear_exchange_id();
    items.clear_wallet_inventory_id();
    exchange.clear_items();
    EnqueueDelivery(v1::DELIVERY_KIND_LOOT, OrderedId(), items);
    EnqueueDelivery(v1::DELIVERY_KIND_EXCHANGE, OrderedId(), exchange);
  }
}

void Ledger::EnqueueDelivery(v1::DeliveryKind kind, std::string delivery_id, const v1::Loot& loot) {
  if (loot.inventory_id().empty() || (loot.items().empty() && loot.exchange_id().empty())) return;
  const std::string& owner_id = loot.player_id().empty() ? fight_.party_owner_id() : loot.player_id();
  // A file may pay those who have left, and so one who has been erased.
  if (IsAnonymousId(owner_id) && loot.inventory_id() == owner_id) return;
  v1::Delivery delivery;
  delivery.set_kind(kind);
  delivery.set_encounter_id(key_.id);
  delivery.set_rules_version(fight_.rules_version());
  *delivery.mutable_loot() = loot;
  if (loot.player_id().empty()) delivery.set_owner_id(owner_id);
  unsaved_deliveries_.push_back({std::move(delivery_id), delivery.SerializeAsString()});
}

void Ledger::Hold() {
  unsaved_ = true;
  held_until_revision_ = captured_revision_ + 1;
}

store::Save Ledger::Capture(bool hand_over) {
  store::Save save{
      .key = key_, .epoch = epoch_, .revision = captured_revision_, .last_sequence = log_.last_sequence()};
  if (!std::exchange(unsaved_, false) && !hand_over) return save;
  save.revision = ++captured_revision_;
  if (hand_over) save.lease = store::Save::kHandOver;
  if (finished()) save.lease = store::Save::kClose;

  const v1::Result result = fight_.Result();
  save.status = result.status();
  save.tick = fight_.tick();
  save.result = result.SerializeAsString();
  v1::Recording checkpoint;
  *checkpoint.add_checkpoints() = result.checkpoint();
  checkpoint.AppendToString(&unsaved_commands_);
  recording_bytes_ += checkpoint.GetCachedSize();

  stored::State state;
  state.set_fight(fight_.Save());
  state.mutable_intents()->Add(intents_.begin(), intents_.end());
  if (step_) *state.mutable_step() = *step_;
  state.set_recording_bytes(static_cast<int64_t>(recording_bytes_));
  state.set_event_bytes(static_cast<int64_t>(event_bytes_));
  state.set_fence(fence_);
  save.marks = applied_.Capture(state);
  save.saved = store::StateColumns(std::move(state));
  save.commands = std::exchange(unsaved_commands_, {});
  save.events = log_.TakeUnsaved();
  save.answers = answers_.TakeUnsaved();
  save.deliveries = std::exchange(unsaved_deliveries_, {});
  save.joined = std::exchange(unsaved_joiners_, {});
  return save;
}

void Ledger::Tidy(const store::Save& save, absl::Time now) {
  log_.Trim(save.last_sequence);
  answers_.ForgetExpired(now);
}

}  // namespace lairkeep::combat::host
