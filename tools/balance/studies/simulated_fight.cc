#include "tools/balance/studies/simulated_fight.h"

#include <algorithm>
#include <utility>

#include "combat/sim/limits.h"
#include "common/base/status.h"
#include "tools/balance/bots/bot_party.h"
#include "tools/balance/bots/views.h"

namespace lairkeep::combat::balance {
namespace {

constexpr int kTicksPerTurn = 3;

v1::Encounter OutwardView(const Fight& fight) {
  v1::Encounter view;
  fight.Describe(Detail::kOutward, view);
  return view;
}

Score ScoreOf(const Fight& fight, const Tally& tally) {
  const v1::Encounter view = OutwardView(fight);
  // A party that is dead when the time runs out has wiped too.
  const bool lives = std::any_of(view.actors().begin(), view.actors().end(), bots::IsLivingPlayer);
  const Ending loss = lives && fight.status() != v1::ENCOUNTER_STATUS_WIPE ? Ending::kTimeout : Ending::kWipe;
  return {.ending = fight.status() == v1::ENCOUNTER_STATUS_VICTORY ? Ending::kWin : loss,
          .ticks = static_cast<int32_t>(fight.tick()),
          .deaths = static_cast<int32_t>(tally.deaths),
          .damage_taken = static_cast<float>(tally.DamageTaken()),
          .boss_health = view.actors(0).health() / view.actors(0).max_health()};
}

// Bots learn from no other event, so the rest need not become messages.
void TellOfRefusedItems(const Fight& fight, const Events& events, BotParty& party) {
  if (std::ranges::count(events.list, v1::EVENT_KIND_ITEM_REFUSED, &Event::kind) == 0) return;
  google::protobuf::RepeatedPtrField<v1::Event> messages;
  fight.Describe(events, messages);
  for (const v1::Event& message : messages) party.Observe(message);
}

}  // namespace

absl::StatusOr<SimulatedFight> SimulateFight(const std::shared_ptr<const Definition>& definition,
                                             const Plan& plan, int run, const ReplayObserver& observer) {
  const v1::Setup setup = SetupOfRun(*definition, plan, run);
  LK_ASSIGN_OR_RETURN(Fight fight, Fight::Create(definition, setup));
  BotParty party(OutwardView(fight), static_cast<uint64_t>(setup.seed()), static_cast<float>(plan.skill),
                 plan.potions, (plan.latency_ms * kTicksPerSecond + 500) / 1000);
  Tally tally(*definition);
  Events events{.wants_node_runs = true};
  std::string abandoned_for;
  const auto end_step = [&] {
    // Only a fight that passes a limit ends with a reason.
    if (fight.over() && !events.list.empty())
      abandoned_for = definition->Text(events, events.list.back().reason);
    tally.Count(*definition, events);
    TellOfRefusedItems(fight, events, party);
    if (observer) observer(fight, events);
    events.Clear();
  };
  const auto send = [&](const v1::Command& command) {
    absl::StatusOr<Outcome> outcome = fight.Apply(command, events);
    end_step();
    return outcome;
  };
  while (!fight.over() && fight.tick() < plan.time_limit_seconds * kTicksPerSecond) {
    if (fight.tick() % kTicksPerTurn == 0) party.Look(fight);
    LK_RETURN_IF_ERROR(party.Act(fight, send));
    fight.Tick(events);
    end_step();
  }
  if (!abandoned_for.empty()) return absl::ResourceExhaustedError(abandoned_for);
  if (party.stuck()) tally.CountStuck("a bot", party.stuck()->tick, party.stuck()->position);
  const Score score = ScoreOf(fight, tally);
  return SimulatedFight{score, std::move(tally)};
}

}  // namespace lairkeep::combat::balance
