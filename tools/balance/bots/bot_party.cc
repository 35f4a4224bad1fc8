#include "tools/balance/bots/bot_party.h"

#include <algorithm>
#include <utility>

#include "common/base/status.h"
#include "tools/balance/bots/views.h"

namespace lairkeep::combat {

BotParty::BotParty(const v1::Encounter& opening, uint64_t seed, float skill, int potions_each,
                   int latency_ticks)
    : latency_ticks_(latency_ticks) {
  for (const v1::Actor& actor : opening.actors()) {
    if (actor.kind() != v1::ACTOR_KIND_PLAYER) continue;
    members_.push_back(
        {actor.actor_id(), Bot(actor.actor_id(), seed * 100 + members_.size(), skill), potions_each});
  }
}

void BotParty::Observe(const v1::Event& event) {
  for (Member& member : members_) member.bot.Observe(event);
}

void BotParty::Look(const Fight& fight) {
  fight.Describe(Detail::kOutward, looks_.emplace_back(std::move(spare_)));
}

absl::Status BotParty::Act(const Fight& fight, Send send) {
  for (; !looks_.empty() && looks_.front().tick() + latency_ticks_ <= fight.tick(); looks_.pop_front()) {
    if (latency_ticks_ > 0) PredictOwnState(fight, looks_.front());
    for (Member& member : members_) {
      if (!fight.over()) LK_RETURN_IF_ERROR(ActOn(looks_.front(), member, send));
    }
    spare_.Swap(&looks_.front());
  }
  return absl::OkStatus();
}

// A client knows what it has itself done since, and does not wait for the service to say so.
void BotParty::PredictOwnState(const Fight& fight, v1::Encounter& look) {
  fight.Describe(Detail::kOutward, present_);
  for (v1::Actor& seen : *look.mutable_actors()) {
    const auto own =
        std::find_if(present_.actors().begin(), present_.actors().end(),
                     [&](const v1::Actor& actor) { return actor.actor_id() == seen.actor_id(); });
    if (seen.kind() != v1::ACTOR_KIND_PLAYER || own == present_.actors().end()) continue;
    *seen.mutable_position() = own->position();
    seen.set_attack_ready_tick(own->attack_ready_tick());
    seen.set_dodge_ready_tick(own->dodge_ready_tick());
    seen.set_item_ready_tick(own->item_ready_tick());
    *seen.mutable_cooldowns() = own->cooldowns();
  }
}

absl::Status BotParty::ActOn(const v1::Encounter& look, Member& member, Send send) {
  std::vector<v1::Input> inputs = member.bot.Act(look);
  if (member.bot.stuck() && !stuck_)
    stuck_ = {static_cast<int32_t>(look.tick()), bots::Where(*bots::FindActor(look, member.player_id))};
  if (inputs.empty()) return absl::OkStatus();
  v1::Command command;
  command.set_kind(v1::COMMAND_KIND_INPUTS);
  command.set_sender_id(member.player_id);
  for (v1::Input& input : inputs) {
    if (latency_ticks_ > 0) input.set_tick(look.tick());
    *command.add_inputs() = std::move(input);
  }
  LK_ASSIGN_OR_RETURN(const Outcome outcome, send(command));
  for (const v1::Verdict& verdict : outcome.verdicts) {
    if (verdict.kind() != v1::VERDICT_KIND_PENDING) continue;
    v1::Command settle;
    settle.set_kind(member.potions-- > 0 ? v1::COMMAND_KIND_ITEM_CONSUMED : v1::COMMAND_KIND_ITEM_REFUSED);
    settle.set_use_id(verdict.use_id());
    LK_RETURN_IF_ERROR(send(settle).status());
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::combat
