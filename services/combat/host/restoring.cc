#include "combat/host/restoring.h"

#include <algorithm>
#include <utility>

#include "combat/host/errors.h"
#include "combat/sim/replay.h"
#include "combat/store/damage.h"
#include "combat/store/history.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"

namespace lairkeep::combat::host {
namespace {

// For item uses whose request ids were damaged. These are left without, since Inventory must not be asked
// again.
void AddLostIntents(const Fight& fight, stored::State& state) {
  if (fight.over()) return;
  for (const ItemUse& use : fight.PendingItemUses()) {
    if (std::ranges::count(state.intents(), use.use_id, &stored::Intent::use_id) > 0) continue;
    stored::Intent& intent = *state.add_intents();
    intent.set_use_id(use.use_id);
    intent.set_player_id(use.player_id);
    intent.set_inventory_id(use.inventory_id);
    intent.set_item_id(use.item_id);
  }
}

std::string FightName(const store::Key& key) {
  return absl::StrCat("encounter ", Quoted(key.id), " of realm ", Quoted(key.realm));
}

// Its errors name no player, because they are stored.
absl::StatusOr<Fight> RestoreOrRepair(postgres::Connection& connection, Definitions& definitions,
                                      store::SavedFight& saved) {
  LK_ASSIGN_OR_RETURN(const Definitions::Version boss,
                      definitions.Get(connection, saved.boss_id, saved.boss_version));
  absl::StatusOr<Fight> fight = Fight::Restore(boss.definition, saved.state.fight());
  absl::Status restored = fight.status();
  if (absl::IsDataLoss(restored)) {
    fight = RebuildSave(connection, boss.definition, saved);
    if (IsDamage(fight.status())) {
      LogError(absl::StrCat("cannot rebuild ", FightName(saved.key), ": ", fight.status().message()));
      return restored;
    }
  }
  if (fight.ok()) AddLostIntents(*fight, saved.state);
  if (!fight.ok() || (restored.ok() && !saved.set_aside)) return fight;
  if (saved.closed && (!fight->over() || !saved.state.intents().empty() || saved.state.has_step()))
    return absl::DataLossError("it was ended while it was set aside");
  LK_ASSIGN_OR_RETURN(const bool repaired, store::Repair(connection, saved, fight->status()));
  if (!repaired) return NotOwner();
  LogWarning(FightName(saved.key) +
             (restored.ok() ? " can be loaded again" : " was rebuilt from its recording"));
  return fight;
}

}  // namespace

bool IsDamage(const absl::Status& status) {
  return absl::IsDataLoss(status) || TokenOf(status) == "BOSS_NOT_FOUND" ||
         TokenOf(status) == "STORED_BOSS_INVALID";
}

absl::StatusOr<Fight> RebuildSave(postgres::Connection& connection,
                                  std::shared_ptr<const Definition> definition, store::SavedFight& saved) {
  Rebuilder rebuilder(std::move(definition));
  int64_t last_revision = 0;
  size_t bytes = 0;
  LK_RETURN_IF_ERROR(
      store::ForEachRecordingPart(connection, saved.key, [&](int64_t revision, v1::Recording* part) {
        if (part == nullptr)
          return absl::DataLossError(absl::StrCat("revision ", revision, " cannot be read"));
        last_revision = revision;
        bytes += part->ByteSizeLong();
        const absl::Status added = rebuilder.Add(*part);
        return added.ok() ? added : absl::DataLossError(added.message());
      }));
  if (last_revision != saved.revision)
    return absl::DataLossError(absl::StrCat("its recording stops at revision ", last_revision));
  saved.state.DiscardUnknownFields();
  saved.state.set_fight(rebuilder.fight().Save());
  saved.state.set_recording_bytes(static_cast<int64_t>(bytes));
  return std::move(rebuilder.fight());
}

absl::StatusOr<Fight> RestoreOrSetAside(postgres::Connection& connection, Definitions& definitions,
                                        store::SavedFight& saved, absl::Duration pause) {
  absl::StatusOr<Fight> fight = RestoreOrRepair(connection, definitions, saved);
  if (!IsDamage(fight.status())) return fight;
  const std::string damage = Printable(fight.status().message());
  LK_ASSIGN_OR_RETURN(const bool set_aside, store::SetAside(connection, saved, damage, pause));
  if (!set_aside) return NotOwner();
  if (!saved.set_aside) LogError(absl::StrCat(FightName(saved.key), " is set aside: ", damage));
  return EncounterSetAside(saved.key, damage);
}

}  // namespace lairkeep::combat::host
