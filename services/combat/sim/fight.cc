#include "combat/sim/fight.h"

#include <algorithm>
#include <utility>

#include "combat/sim/actors.h"
#include "combat/sim/adds.h"
#include "combat/sim/characters.h"
#include "combat/sim/commands.h"
#include "combat/sim/convert.h"
#include "combat/sim/course.h"
#include "combat/sim/describe.h"
#include "combat/sim/errors.h"
#include "combat/sim/hash.h"
#include "combat/sim/places.h"
#include "combat/sim/portable_math.h"
#include "combat/sim/prefetch.h"
#include "combat/sim/save.h"
#include "combat/sim/validate.h"
#include "common/base/status.h"

namespace lairkeep::combat {
namespace {

[[gnu::always_inline]] inline void PrefetchActors(const State& state) {
  sim::Prefetch(&state, &state.commands);
  sim::Prefetch(&state.ais.front(), &state.ais.front().route);
  sim::PrefetchAll(state.players);
}

}  // namespace

absl::StatusOr<Fight> Fight::Create(std::shared_ptr<const Definition> definition, const v1::Setup& setup,
                                    int32_t rules_version) {
  if (!IsRulesVersion(rules_version)) return sim::FormatUnsupported("recording", rules_version);
  LK_RETURN_IF_ERROR(sim::ValidateSetup(setup));
  auto state = std::make_unique<State>();
  state->definition = std::move(definition);
  state->rules.version = rules_version;
  state->encounter_id = setup.encounter_id();
  state->boss_id = setup.boss_id();
  state->random.state = static_cast<uint64_t>(setup.seed());
  if (setup.clock() != v1::CLOCK_UNSPECIFIED) state->clock = setup.clock();
  state->player_inputs = setup.player_inputs();
  state->show_ai = setup.show_ai();
  state->external_movement = setup.external_movement();
  state->pause_after_ms = setup.pause_after_ms();
  state->party_inventory_id = setup.party_inventory_id();
  state->party_owner_id = setup.party_owner_id();
  sim::BeginAttempt(*state);
  if (state->rules.rewinds())
    state->rewind_ticks =
        setup.max_rewind_ticks() == 0 ? kDefaultRewindTicks : std::max(setup.max_rewind_ticks(), 0);
  state->obstacles.reserve(setup.obstacles_size());
  for (const v1::Obstacle& obstacle : setup.obstacles())
    state->obstacles.push_back(sim::FromMessage(obstacle));
  state->hazards.reserve(4);  // Enough for most bosses, so that their ticks never allocate.
  state->players.reserve(setup.players_size());
  state->characters.reserve(setup.players_size());
  for (const v1::Player& player : setup.players()) LK_RETURN_IF_ERROR(sim::AddPlayer(*state, player));
  state->ais.push_back(sim::MakeAi(*state, kBossActor, sim::FromMessage(setup.boss_position()),
                                   sim::Heading(sim::FromMessage(setup.boss_yaw()))));
  LK_RETURN_IF_ERROR(sim::PlacePoints(*state, setup));
  return Fight(std::move(state));
}

absl::StatusOr<Fight> Fight::Restore(std::shared_ptr<const Definition> definition, absl::string_view bytes) {
  auto state = std::make_unique<State>();
  state->definition = std::move(definition);
  LK_RETURN_IF_ERROR(sim::RestoreState(bytes, *state));
  return Fight(std::move(state));
}

Fight::Fight(std::unique_ptr<State> state) : state_(std::move(state)) {}
Fight::Fight(const Fight& other) : state_(std::make_unique<State>(*other.state_)) {}
Fight::Fight(Fight&& other) noexcept = default;
Fight& Fight::operator=(const Fight& other) { return *this = Fight(other); }
Fight& Fight::operator=(Fight&& other) noexcept = default;
Fight::~Fight() = default;

absl::StatusOr<Outcome> Fight::Apply(const v1::Command& command, Events& events) {
  state_->player_names.Prefetch();
  PrefetchActors(*state_);
  LK_RETURN_IF_ERROR(sim::ValidateCommand(command, state_->player_inputs));
  sim::PrefetchAll(state_->ais.front().standings, state_->ais.front().memory.blackboard);
  const bool was_over = over();
  sim::World world(*state_, events);
  absl::StatusOr<Outcome> outcome = sim::ApplyCommand(world, command);
  if (outcome.ok() && !was_over) ++state_->commands;
  return outcome;
}

int64_t Fight::Tick(Events& events) {
  PrefetchActors(*state_);
  if (state_->status != v1::ENCOUNTER_STATUS_RUNNING) return 0;
  sim::World world(*state_, events);
  sim::RunTick(world);
  return world.work.spent() + world.path_work;
}

bool Fight::Anonymize(absl::string_view player_id, const std::string& anonymous_id) {
  const ActorId id = sim::PlayerNamed(*state_, player_id);
  const bool owns_party = !player_id.empty() && state_->party_owner_id == player_id;
  if (owns_party) state_->party_owner_id = state_->party_inventory_id = anonymous_id;
  if (id == kNobody) return owns_party;
  sim::Identity& identity = state_->identities[sim::PlayerIndex(id)];

  identity = {anonymous_id, identity.inventory_id.empty() ? "" : anonymous_id,
              identity.wallet_inventory_id.empty() ? "" : anonymous_id};
  sim::IndexPlayers(*state_);
  return true;
}

const std::string& Fight::party_owner_id() const { return state_->party_owner_id; }
int32_t Fight::rules_version() const { return state_->rules.version; }
int64_t Fight::tick() const { return state_->tick; }
int64_t Fight::sequence() const { return state_->sequence; }
std::span<const std::byte> Fight::memory() const { return std::as_bytes(std::span(state_.get(), 1)); }
v1::EncounterStatus Fight::status() const { return state_->status; }
bool Fight::over() const { return state_->over(); }
v1::Clock Fight::clock() const { return state_->clock; }
bool Fight::player_inputs() const { return state_->player_inputs; }
bool Fight::paused_on_request() const { return state_->paused_on_request; }
int32_t Fight::pause_after_ms() const { return state_->pause_after_ms; }

std::vector<std::string> Fight::PlayerIds() const {
  std::vector<std::string> ids;
  ids.reserve(state_->identities.size());
  for (const sim::Identity& identity : state_->identities) ids.push_back(identity.player_id);
  return ids;
}

bool Fight::HasPlayer(absl::string_view player_id) const {
  return sim::IsPlayer(sim::ActorNamed(*state_, player_id));
}

int32_t Fight::PlayerNumber(absl::string_view player_id) const {
  return sim::PlayerNamed(*state_, player_id);
}

std::vector<ItemUse> Fight::PendingItemUses() const {
  const Definition& definition = *state_->definition;
  std::vector<ItemUse> uses;
  for (const sim::Player& player : state_->players) {
    if (player.pending_item == sim::kNone) continue;
    const sim::Identity& identity = state_->identities[sim::PlayerIndex(player.id)];
    uses.push_back({player.pending_use_id, identity.player_id, identity.inventory_id,
                    definition.Text(definition.players.items[player.pending_item].name)});
  }
  return uses;
}

void Fight::Describe(Detail detail, v1::Encounter& encounter) const {
  sim::DescribeEncounter(*state_, detail, encounter);
}

void Fight::Describe(const Events& events, google::protobuf::RepeatedPtrField<v1::Event>& messages) const {
  for (const Event& event : events.list) sim::DescribeEvent(*state_, events, event, *messages.Add());
}

std::string Fight::Save() const { return sim::SaveState(*state_); }

v1::Checkpoint Fight::Checkpoint() const {
  v1::Checkpoint checkpoint;
  checkpoint.set_tick(state_->tick);
  checkpoint.set_commands(state_->commands);
  checkpoint.set_hash(static_cast<int64_t>(sim::HashState(*state_)));
  return checkpoint;
}

v1::Result Fight::Result() const {
  v1::Result result;
  result.set_status(state_->status);
  *result.mutable_checkpoint() = Checkpoint();
  sim::DescribeLoot(*state_, *result.mutable_loot());
  return result;
}

}  // namespace lairkeep::combat
