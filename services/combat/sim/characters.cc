#include "combat/sim/characters.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "combat/sim/actors.h"
#include "combat/sim/convert.h"
#include "combat/sim/errors.h"
#include "combat/sim/portable_math.h"
#include "common/base/status.h"

namespace lairkeep::combat::sim {
namespace {

absl::StatusOr<int32_t> FindClass(const Definition& definition, const std::string& class_id) {
  const std::vector<PlayerClass>& classes = definition.players.classes;
  if (classes.empty() || class_id.empty()) return 0;
  std::vector<std::string> known;
  for (const PlayerClass& each : classes) {
    if (definition.Text(each.name) == class_id) return static_cast<int32_t>(known.size());
    known.push_back(definition.Text(each.name));
  }
  return ClassNotFound(class_id, known);
}

}  // namespace

std::string StatKey(absl::string_view name) {
  return absl::AsciiStrToLower(absl::StrReplaceAll(name, {{" ", ""}, {"_", ""}}));
}

absl::Status AddPlayer(State& state, const v1::Player& player) {
  const Definition& definition = *state.definition;
  LK_ASSIGN_OR_RETURN(const int32_t player_class, FindClass(definition, player.class_id()));
  state.characters.push_back({player_class, {}, std::vector<int32_t>(definition.players.cooldowns.size())});
  Player& added = state.players.emplace_back();
  added.id = static_cast<ActorId>(state.players.size());
  const PlayerClass& rules = ClassOf(state, added.id);
  added.position = FromMessage(player.position());
  added.yaw = WrapYaw(FromMessage(player.yaw()));
  added.max_health = player.max_health() > 0 ? player.max_health() : std::max(rules.health, player.health());
  added.health = player.health() > 0 ? player.health() : added.max_health;
  added.stride = rules.speed;
  added.stride_tick = state.tick;
  SetStats(state, added.id, player);
  state.identities.push_back({player.player_id(), player.inventory_id(), player.wallet_inventory_id()});
  state.player_names.Add(player.player_id(), added.id);
  for (Ai& ai : state.ais) ai.standings.emplace_back();
  return absl::OkStatus();
}

void SetStats(State& state, ActorId id, const v1::Player& given) {
  const std::vector<std::string>& names = state.definition->stats;
  if (names.empty()) return;
  std::vector<std::pair<std::string, float>> amounts = ClassOf(state, id).stats;
  for (const auto& [name, amount] : given.stats()) amounts.emplace_back(StatKey(name), FromMessage(amount));
  // A map has no order, and the order of a sum shows in its last bit.
  std::ranges::sort(amounts);
  std::vector<float>& stats = state.characters[PlayerIndex(id)].stats = {};
  for (const std::string& name : names) {
    float total = 0;
    for (const auto& entry :
         std::ranges::equal_range(amounts, StatKey(name), {}, &std::pair<std::string, float>::first))
      total += entry.second;
    stats.push_back(std::clamp(total, -kMaxAmount, kMaxAmount));
  }
}

}  // namespace lairkeep::combat::sim
