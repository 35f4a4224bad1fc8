#include "combat/sim/actors.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace lairkeep::combat::sim {

Shape ShapeOf(const State& state, ActorId id) {
  return IsPlayer(id) ? state.definition->players.shape
                      : state.definition->creatures[CreatureIndex(id)].shape;
}

std::string NameOf(const State& state, ActorId id) {
  if (id == kNobody) return "";
  if (id == kBossActor) return kBossName;
  if (IsPlayer(id)) return state.identities[PlayerIndex(id)].player_id;
  const Definition& definition = *state.definition;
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

Ai* FindAi(State& state, ActorId id) {
  return IsPlayer(id) ? nullptr : static_cast<Ai*>(FindBody(state, id));
}

const Body* FindBody(const State& state, ActorId id) {
  if (IsPlayer(id)) return &state.players[PlayerIndex(id)];
  const auto ai = std::ranges::find(state.ais, id, &Ai::id);
  return ai == state.ais.end() ? nullptr : &*ai;
}

Body* FindBody(State& state, ActorId id) { return const_cast<Body*>(FindBody(std::as_const(state), id)); }

std::optional<Vec3> PositionOf(const State& state, const Ai& ai, Place place) {
  if (place == kSelf) return ai.position;
  if (place == kHome) return ai.home;
  const Body* body = FindBody(state, ActorAt(ai, place));
  return body == nullptr ? std::nullopt : std::optional(body->position);
}

}  // namespace lairkeep::combat::sim
