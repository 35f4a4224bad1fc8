// Everything about a fight that can change. A field that is added here also goes into save.proto,
// save_fields.cc, soundness.cc and hash.cc.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "combat/sim/definition.h"
#include "combat/sim/player_names.h"
#include "combat/sim/rules.h"
#include "combat/sim/script_state.h"
#include "combat/tree/memory.h"
#include "combat/tree/random.h"

namespace lairkeep::combat {
namespace sim {

// What players and AI actors have in common.
struct Body {
  ActorId id = kNobody;
  Vec3 position;
  double health = 0;  // A float would not feel a scratch on a boss with billions.
  float max_health = 0;
  int32_t dodge_end_tick = 0;
  // What its auras make of it.
  uint8_t flags = 0;
  float speed_change = 0;       // A fraction.
  float own_max_health = 0;     // Without them; 0 while that is max_health.
  std::vector<HeldAura> auras;  // Oldest first.

  bool alive() const { return health > 0; }
  bool is(Flag flag) const { return (flags & flag) != 0; }
  bool held() const { return (flags & (kStunned | kRooted | kCarried)) != 0; }
};

// One that leaves keeps its place, so indices last.
struct Player : Body {
  bool present = true;
  float yaw = 0;
  float stride = 0;  // How far it could still move at `stride_tick`.
  int32_t stride_tick = 0;
  int32_t dodge_ready_tick = 0;
  int32_t attack = kNone;  // The last one used.
  int32_t chain_step = 0;
  int32_t attack_ready_tick = 0;
  int32_t item_ready_tick = 0;
  int32_t pending_item = kNone;
  ActorId pending_ally = kNobody;  // Whom that item is for, if not itself.
  int64_t pending_use_id = 0;

  bool fighting() const { return present && alive(); }
  bool exposed() const { return fighting() && !is(kUntargetable); }
};

// An AI actor's record of one player.
struct Standing {
  float threat = 0;
  uint16_t struck = 0;           // A bit for each strike of the current attack that has met this player.
  bool provoked : 1 = false;     // The player has hurt it.
  bool lured : 1 = false;        // It has set out for the player, and so follows past its leash.
  bool unreachable : 1 = false;  // At the last look.
  int32_t look_tick = 0;         // When that look is out of date.
};

struct Pose {
  Vec3 position;
  Vec3 forward;

  friend bool operator==(Pose, Pose) = default;
};

// The result of an actor's last search for a way to walk.
struct Route {
  Vec3 goal;
  float within = 0;
  bool lost = false;          // There was none.
  std::vector<Vec3> corners;  // Those that are left, with the next one last.
};

// Where an actor stood until just before `tick`.
struct Footprint {
  int32_t tick = 0;
  Vec3 position;
};

// The boss or an add. It can run one attack and one move or turn at a time.
struct Ai : Body {
  int32_t creature = 0;
  Vec3 forward;
  float speed = 0;  // Before the phase's scale.
  int32_t attack_node = kNone;
  int32_t attack_start_tick = 0;
  int32_t motion_node = kNone;
  int32_t interlude_end_tick = 0;  // 0 outside an interlude.
  int32_t interlude_phase = 0;     // 0 for its intro.
  Pose swept;                      // While it attacks: how far its hit boxes have been tested.
  tree::Memory memory;
  Vec3 home;
  Vec3 intent_goal;  // As last announced to the game server.
  float intent_speed = 0;
  std::vector<int32_t> speed_services;  // Of its tree's services: the active ones, oldest first.
  std::vector<Standing> standings;      // One for each player.
  std::vector<Footprint> trail;         // As far back as a stamp can reach, oldest first.
  Route route;
  Vec3 noticed_from;      // Where it stood when its quarry was last within its radius of detection.
  bool detoured = false;  // It has since followed a route.
  // Up to when its searches have used its share of path work, as a tick times kPathWorkPerTick.
  int64_t walks_paid_until = 0;
  int64_t looks_paid_until = 0;
  std::vector<Timer> timers;  // One for each of its creature's triggers.
};

// How far a player's screen is behind the fight.
struct Lag {
  bool stamps = false;  // The player has stamped an input.
  int32_t last_stamp = 0;
  std::vector<Hit> waiting;  // Those that it may yet dodge, oldest first.
};

// A stretch in which players have hurt the boss, and it has neither reached nor hurt them.
struct Siege {
  int32_t first_hurt_tick = 0;
  int32_t last_hurt_tick = 0;
};

struct Summons {
  int32_t creature = 0;
  ActorId summoner = kNobody;
  Vec3 position;
  Vec3 forward;
};

struct Award {
  int32_t player = 0;  // kNone for the party.
  int32_t item = 0;    // kNone for a run of the loot's exchange.
  int64_t quantity = 0;
};

struct Identity {
  std::string player_id;
  std::string inventory_id;
  std::string wallet_inventory_id;
};

// It decides nothing, so it is saved but not hashed.
struct Refusals {
  ActorId player = kNobody;
  std::string cause;
  int64_t count = 0;
};

}  // namespace sim

// What every tick reads comes first, and strings come last.
struct State {
  std::shared_ptr<const Definition> definition;
  sim::Rules rules;
  int32_t tick = 0;
  v1::EncounterStatus status = v1::ENCOUNTER_STATUS_RUNNING;
  int32_t phase = 0;
  int32_t reset_tick = 0;  // Timed phases count from here.
  int32_t rewind_ticks = 0;
  int32_t wipe_tick = tree::kNever;
  bool external_movement = false;
  bool past_leash = false;
  bool awaits_pull = false;   // Timed phases do not count yet.
  bool returning = false;     // The game server is bringing the boss home.
  bool awaits_spawn = false;  // The triggers have yet to hear of those who are here at the start.
  int32_t wake_tick = 0;  // No aura, timer, delayed effect or forced move is due earlier. It is not saved.
  std::optional<sim::Siege> siege;
  std::vector<sim::Ai> ais;  // The boss is the first, dead or alive. Dead adds are removed.
  std::vector<sim::Player> players;
  std::vector<sim::Hazard> hazards;
  std::vector<sim::Summons> summons;  // Empty between ticks.
  std::vector<sim::Box> obstacles;
  std::vector<sim::Lag> lags;  // By player, as far as the last one that has stamped an input.

  tree::Random random;
  int64_t sequence = 0;
  uint64_t event_digest = 0;
  int64_t commands = 0;
  int64_t item_uses = 0;
  int32_t summoned = 0;
  int32_t hazards_started = 0;  // It wraps, and decides nothing.
  v1::Clock clock = v1::CLOCK_REAL_TIME;
  bool player_inputs = false;
  bool show_ai = false;
  bool paused_on_request = false;
  int32_t pause_after_ms = 0;           // For the host.
  std::vector<sim::Refusals> refusals;  // By player, then by cause.
  std::vector<sim::Award> awards;
  sim::ScriptState script;
  std::vector<sim::Character> characters;  // One for each player.
  std::vector<sim::Identity> identities;   // One for each player.
  sim::PlayerNames player_names;           // An index of `identities`, which is not saved.
  std::string encounter_id;
  std::string boss_id;
  std::string party_inventory_id;
  std::string party_owner_id;

  bool over() const {
    return status != v1::ENCOUNTER_STATUS_RUNNING && status != v1::ENCOUNTER_STATUS_PAUSED;
  }
};

}  // namespace lairkeep::combat
