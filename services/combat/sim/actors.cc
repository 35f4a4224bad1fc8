#include "combat/sim/actors.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace lairkeep::combat::sim {

std::string NameOf(const State& state, ActorId id) {
  if (id == kNobody) return "";
  return IsPlayer(id) ? state.identities[PlayerIndex(id)].player_id : AiNameOf(*state.definition, id);
}

std::string AiNameOf(const Definition& definition, ActorId id) {
  if (id == kBossActor) return kBossName;
  return absl::StrCat(kAddPrefix, definition.Text(definition.creatures[CreatureIndex(id)].name), "-",
                      -id / kMaxCreatures);
}

bool IsAiName(absl::string_view name) { return name == kBossName || absl::StartsWith(name, kAddPrefix); }

void IndexPlayers(State& state) {
  state.player_names = {};
  for (const Player& player : state.players)
    state.player_names.Add(state.identities[PlayerIndex(player.id)].player_id, player.id);
}

ActorId ActorNamed(const State& state, absl::string_view name) {
  if (name == kBossName) return kBossActor;
  if (absl::StartsWith(name, kAddPrefix)) {
    const auto add =
        std::ranges::find_if(state.ais, [&](const Ai& ai) { return NameOf(state, ai.id) == name; });
    return add == state.ais.end() ? kNobody : add->id;
  }
  const ActorId id = PlayerNamed(state, name);
  return id != kNobody && state.players[PlayerIndex(id)].present ? id : kNobody;
}

bool MayBeActor(const State& state, float value) {
  return value >= kLastAddId && value <= static_cast<float>(state.players.size()) &&
         value == std::floor(value) &&
         (value >= 0 || CreatureIndex(static_cast<ActorId>(value)) < std::ssize(state.definition->creatures));
}

const Ai* FindAi(const State& state, ActorId id) {
  return IsPlayer(id) ? nullptr : static_cast<const Ai*>(FindBody(state, id));
}

Ai* FindAi(State& state, ActorId id) { return const_cast<Ai*>(FindAi(std::as_const(state), id)); }

const Body* FindBody(const State& state, ActorId id) {
  if (IsPlayer(id)) return &state.players[PlayerIndex(id)];
  const auto ai = std::ranges::find(state.ais, id, &Ai::id);
  return ai == state.ais.end() ? nullptr : &*ai;
}

Body* FindBody(State& state, ActorId id) { return const_cast<Body*>(FindBody(std::as_const(state), id)); }

}  // namespace lairkeep::combat::sim
