// One encounter, as a pure state machine: the same definition, set-up and commands at the same ticks give the
// same events and state on any machine.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <cstddef>
#include <span>
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "combat/sim/events.h"
#include "combat/sim/rules.h"
#include "lairkeep/combat/v1/encounter.pb.h"
#include "lairkeep/combat/v1/recording.pb.h"

namespace lairkeep::combat {

struct Definition;  // A compiled boss file: see content/compile.h.
struct State;

// What a command did.
struct Outcome {
  std::vector<v1::Verdict> verdicts;  // One for each input; or the final one of an item use that was settled.
  std::vector<v1::Hit> hits;          // Of radial damage.
  bool refund = false;                // The item was consumed but its effect could not apply: give it back.
};

// An item use that got a pending verdict. Consume one `item_id` from the inventory, then apply
// COMMAND_KIND_ITEM_CONSUMED or COMMAND_KIND_ITEM_REFUSED with its `use_id`. A player has at most one.
struct ItemUse {
  int64_t use_id = 0;  // From 1, and never repeated within a fight.
  std::string player_id;
  std::string inventory_id;
  std::string item_id;
};

// kOutward is the full view less what costs the most: the AI actors' active paths, blackboards, threat and
// routes, the players' stats, the points and variables, and the refusals.
enum class Detail { kPoses, kOutward, kFull };

// Not thread-safe, but fights share nothing mutable. Copying one is a cheap way to be able to undo a step.
class Fight {
 public:
  // A fight at tick 0 that has had no event. INVALID_ARGUMENT if the set-up is bad. Only a replay gives a
  // version.
  static absl::StatusOr<Fight> Create(std::shared_ptr<const Definition> definition, const v1::Setup& setup,
                                      int32_t rules_version = kNewestRules);

  // The fight that Save() wrote. DATA_LOSS if the bytes are damaged or belong to another definition;
  // FAILED_PRECONDITION if a later release wrote them.
  static absl::StatusOr<Fight> Restore(std::shared_ptr<const Definition> definition, absl::string_view bytes);

  Fight(const Fight& other);
  Fight(Fight&& other) noexcept;
  Fight& operator=(const Fight& other);
  Fight& operator=(Fight&& other) noexcept;
  ~Fight();

  // Applies a command at once, also while paused, and appends its events. It may end the fight.
  //
  // An error means that nothing changed: the command is malformed (INVALID_ARGUMENT), a player sent what it
  // may not (PERMISSION_DENIED), the player to leave was never here (NOT_FOUND), the fight is full
  // (RESOURCE_EXHAUSTED), or it is over or has no such item use (FAILED_PRECONDITION). An input that the
  // rules forbid is no error: it gets a refusing verdict. Joining, leaving, pausing or resuming twice is
  // harmless.
  //
  // Record each command that succeeds on a fight that was not over, with tick(). Once it is over, only the
  // settling of a pending item use succeeds; that changes nothing, and asks for a refund if it was consumed.
  absl::StatusOr<Outcome> Apply(const v1::Command& command, Events& events);

  // Runs one thirtieth of a second, and appends its events. Does nothing unless the status is RUNNING.
  // A tick that needs more than kMaxTickWork abandons the fight, and the last event says why.
  // Returns the work that it took.
  int64_t Tick(Events& events);

  // Gives the player, its inventory, and the party's if that is its own, an id that the fight does not know.
  // The course of the fight stays the same. False if the fight names none of them.
  bool Anonymize(absl::string_view player_id, const std::string& anonymous_id);

  const std::string& party_owner_id() const;
  int32_t rules_version() const;
  int64_t tick() const;
  int64_t sequence() const;  // Of the last event.
  v1::EncounterStatus status() const;
  bool over() const;
  v1::Clock clock() const;  // Never unspecified.
  bool player_inputs() const;
  bool paused_on_request() const;
  int32_t pause_after_ms() const;  // 0 if the set-up gave none.

  // Of all who ever joined.
  std::vector<std::string> PlayerIds() const;

  // Whether the player is in the fight, dead or alive, and has not left.
  bool HasPlayer(absl::string_view player_id) const;

  // From 1, in the order that they first joined; 0 for one that never did.
  int32_t PlayerNumber(absl::string_view player_id) const;

  // In the order that the players first joined. They outlast the fight's end.
  std::vector<ItemUse> PendingItemUses() const;

  // Overwrites `encounter`, leaving its epoch and boss_version 0. It never shows the seed.
  void Describe(Detail detail, v1::Encounter& encounter) const;

  // Appends `events` as messages. They may be from any earlier time of this fight.
  void Describe(const Events& events, google::protobuf::RepeatedPtrField<v1::Event>& messages) const;

  // The whole state but for the definition, with a checksum.
  std::string Save() const;

  // This moment, with the hash of the state.
  v1::Checkpoint Checkpoint() const;

  // The status and this moment; after a victory, also the loot.
  v1::Result Result() const;

  // Where its state is, but for its lists. That changes only if the fight is assigned to.
  std::span<const std::byte> memory() const;

 private:
  explicit Fight(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace lairkeep::combat
