#include "inventory/store/freezes.h"

#include <algorithm>

#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/store/errors.h"
#include "inventory/store/owners.h"

namespace lairkeep::inventory {
namespace {

absl::Status FollowOwner(Draft& draft, const RowEdits& rows) {
  const v1::Inventory* before = draft.settings_before();
  const v1::Inventory& now = draft.inventory();
  if (before == nullptr || !draft.CheckLive().ok()) return absl::OkStatus();
  if (before->slot_count() != 0 && !before->deleted() && before->owner_id() == now.owner_id() &&
      before->account_id() == now.account_id())
    return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Owner owner,
                      now.owner_id().empty() ? Owner() : Owner::Load(rows, now.owner_id()));
  draft.EditSettings().set_frozen(owner.frozen);
  return absl::OkStatus();
}

bool LosesWhileFrozen(const Draft& draft) {
  const v1::Inventory& now = draft.inventory();
  const v1::Inventory& before = draft.settings_before() != nullptr ? *draft.settings_before() : now;
  if (!before.frozen() && !now.frozen()) return false;
  if (before.frozen() && (now.owner_id() != before.owner_id() || (now.deleted() && !before.deleted())))
    return true;
  return std::ranges::any_of(draft.flows(), [](const v1::Flow& flow) {
    return flow.kind() == v1::FLOW_KIND_SENT || flow.kind() == v1::FLOW_KIND_REMOVED ||
           flow.kind() == v1::FLOW_KIND_MOVED_OUT;
  });
}

absl::Status CheckPlayerMayAct(const Player& player, const Workbench& bench) {
  const auto is_own = [&](const Draft& draft) {
    const v1::Inventory* before = draft.settings_before();
    return (before != nullptr ? *before : draft.inventory()).owner_id() == player.id;
  };
  if (std::all_of(bench.drafts.begin(), bench.drafts.end(), is_own)) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Owner owner, Owner::Load(bench.rows, player.id));
  // A missing row cannot be locked, but making it keeps a freeze from returning meanwhile.
  if (!owner.exists) owner.Save(bench.rows);
  return owner.frozen ? OwnerFrozen("the player") : absl::OkStatus();
}

}  // namespace

absl::Status HonourFreezes(const Workbench& bench) {
  for (Draft& draft : bench.drafts) {
    LK_RETURN_IF_ERROR(FollowOwner(draft, bench.rows));
    if (!bench.overrides_freeze && LosesWhileFrozen(draft))
      return OwnerFrozen("the owner of " + Quoted(draft.id()));
  }
  const Player* player = bench.drafts.rulebook().player;
  return player == nullptr ? absl::OkStatus() : CheckPlayerMayAct(*player, bench);
}

}  // namespace lairkeep::inventory
