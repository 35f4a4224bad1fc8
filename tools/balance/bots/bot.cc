#include "tools/balance/bots/bot.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "combat/sim/limits.h"
#include "combat/sim/portable_math.h"
#include "combat/tree/random.h"
#include "tools/balance/bots/footwork.h"

namespace lairkeep::combat {
namespace {

using bots::kLongestTurnTicks;
using bots::Where;

constexpr int64_t kPatienceTicks = 10 * kTicksPerSecond;
constexpr int64_t kShelfTicks =
    2 * kTicksPerSecond;              // An attack that was refused is left alone for this long.
constexpr float kLowHealth = 0.45F;   // It drinks below this fraction.
constexpr float kStrideUsed = 0.98F;  // Rounding must not take it over its top speed.

// It dodges at the last look before the hit, so that the dodge covers it.
bool IsAboutToStrike(const v1::Actor& attacker, const v1::Actor& me, int64_t now, float stride) {
  const float closing = attacker.speed() * kLongestTurnTicks / kTicksPerSecond;
  return attacker.next_hit_tick() != 0 && attacker.next_hit_tick() - now <= kLongestTurnTicks &&
         Distance(Where(me), Where(attacker)) <= attacker.next_hit_reach() + me.radius() + closing + stride;
}

}  // namespace

Bot::Bot(std::string player_id, uint64_t seed, float skill)
    : player_id_(std::move(player_id)), seed_(seed), skill_(skill) {}

void Bot::Observe(const v1::Event& event) {
  if (event.kind() != v1::EVENT_KIND_ITEM_REFUSED || event.actor_id() != player_id_) return;
  if (std::ranges::count(spent_items_, event.name()) == 0) spent_items_.push_back(event.name());
}

std::vector<v1::Input> Bot::Act(const v1::Encounter& encounter) {
  const int64_t now = encounter.tick();
  const int64_t elapsed = std::clamp<int64_t>(now - std::exchange(last_tick_, now), 0, kLongestTurnTicks);
  const v1::Actor* me = bots::FindActor(encounter, player_id_);
  const bool live =
      encounter.status() == v1::ENCOUNTER_STATUS_RUNNING || encounter.status() == v1::ENCOUNTER_STATUS_PAUSED;
  stuck_ = false;
  if (!live || me == nullptr || me->health() <= 0 || me->stunned()) return {};
  // Like most players, it lets the boss make its entrance. One that attacks with no target has made it.
  const v1::Actor& boss = encounter.actors(0);
  provoked_ = provoked_ || boss.next_hit_tick() != 0 || !encounter.hazards().empty();
  if (!provoked_ && !boss.action().empty() && boss.target_id().empty() && now < kPatienceTicks) return {};
  if (const std::string tried = std::exchange(tried_, "");
      !tried.empty() && me->attack_ready_tick() == ready_when_tried_)
    shelved_until_[tried] = now + kShelfTicks;

  std::vector<sim::Box> obstacles;
  for (const v1::Obstacle& obstacle : encounter.obstacles()) obstacles.push_back(sim::FromMessage(obstacle));
  const auto is_shelved = [&](const std::string& attack) {
    return shelved_until_.contains(attack) && now < shelved_until_.at(attack);
  };
  const auto sees_attack = [&](const v1::Actor& enemy) { return Notices(enemy.action_end_tick()); };
  const bots::Tactics tactics(encounter, *me, obstacles, is_shelved, sees_attack);
  const bots::Dangers dangers(encounter, *me,
                              [&](const v1::Hazard& hazard) { return Notices(-hazard.area_id()); });
  const float length = me->speed() * kStrideUsed * static_cast<float>(elapsed) / kTicksPerSecond;
  const std::optional<bots::Choice> choice = tactics.Now();
  const bots::Stride stride = ChooseStride(*me, obstacles, dangers, tactics.Wanted(), length);
  const bool threatened =
      dangers.IsAboutToHit(stride.to) ||
      std::any_of(encounter.actors().begin(), encounter.actors().end(), [&](const v1::Actor& actor) {
        return IsAboutToStrike(actor, *me, now, length) && sees_attack(actor);
      });

  std::vector<v1::Input> inputs;
  const auto add = [&](v1::InputKind kind) -> v1::Input& {
    v1::Input& input = inputs.emplace_back();
    input.set_kind(kind);
    input.set_actor_id(player_id_);
    return input;
  };
  if (const v1::UsableItem* potion = ChoosePotion(encounter, *me))
    add(v1::INPUT_KIND_USE_ITEM).set_item_id(potion->item_id());
  if (threatened && now >= me->dodge_ready_tick()) {
    add(v1::INPUT_KIND_DODGE);
  } else if (choice) {
    v1::Input& input = add(v1::INPUT_KIND_ATTACK);
    input.set_name(tried_ = choice->attack->name());
    input.set_target_id(choice->target->actor_id());
    input.set_part(choice->part);
    ready_when_tried_ = me->attack_ready_tick();
  }
  if (stride.to != Where(*me)) {
    v1::Input& input = add(v1::INPUT_KIND_POSE);
    sim::Fill(stride.to, *input.mutable_position());
    input.set_yaw(sim::YawOf(stride.to - Where(*me)));
  }
  stuck_ = stride.stuck && !choice && now >= me->attack_ready_tick();
  return inputs;
}

const v1::UsableItem* Bot::ChoosePotion(const v1::Encounter& encounter, const v1::Actor& me) const {
  if (me.health() > me.max_health() * kLowHealth || encounter.tick() < me.item_ready_tick()) return nullptr;
  for (const v1::UsableItem& item : encounter.player_rules().items()) {
    const bool cooling =
        std::any_of(me.cooldowns().begin(), me.cooldowns().end(),
                    [&](const v1::Cooldown& cooldown) { return cooldown.name() == item.item_id(); });
    if (item.heal() > 0 && !cooling && std::ranges::count(spent_items_, item.item_id()) == 0) return &item;
  }
  return nullptr;
}

// The same answer at every look at one danger, so that looking often is no advantage.
bool Bot::Notices(int64_t danger) const {
  return tree::RandomFor(seed_, static_cast<uint64_t>(danger)).Fraction() < skill_;
}

}  // namespace lairkeep::combat
