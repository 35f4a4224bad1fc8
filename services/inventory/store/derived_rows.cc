#include "inventory/store/derived_rows.h"

#include <openssl/sha.h>
#include <map>

#include "absl/strings/escaping.h"
#include "common/base/status.h"
#include "inventory/rules/changes.h"
#include "inventory/rules/instants.h"
#include "inventory/store/errors.h"
#include "inventory/store/links.h"
#include "inventory/store/tombstones.h"

namespace lairkeep::inventory {
namespace {

const Table& OnceKeysTable() {
  static const Table table("once_keys", {{"used_micros", Table::Type::kBigint}});
  return table;
}

LinkRole RoleIn(const v1::Inventory& inventory, const std::string& owner_id) {
  const v1::Member* member = MemberOf(inventory, owner_id);
  if (member == nullptr) return LinkRole::kMentioned;
  return HasRight(member, v1::RIGHT_VIEW) ? LinkRole::kViewer : LinkRole::kMember;
}

void DeriveLinks(const Write& write, const v1::Inventory& inventory, const v1::Change& change,
                 RowEdits& rows) {
  const std::string& id = inventory.inventory_id();
  if (write.player && write.player->id != inventory.owner_id() &&
      MemberOf(inventory, write.player->id) == nullptr)
    rows.PutUnlessEdited(LinkKey(write.player->id, id), LinkCells(id, LinkRole::kMentioned));
  ForEachEntry(change, [&](const ItemIdentity& identity, int64_t /*quantity*/, bool after) {
    if (!after || identity.bound_to.empty() || identity.bound_to == inventory.owner_id() ||
        identity.bound_to == inventory.account_id())
      return;
    const std::string bound_to(identity.bound_to);
    rows.PutUnlessEdited(LinkKey(bound_to, id), LinkCells(id, RoleIn(inventory, bound_to)));
  });
  if (change.slot_count_before() != 0 && !change.has_settings_before()) return;

  const v1::Inventory& before = change.settings_before();
  for (const v1::Inventory* side : {&before, &inventory}) {
    for (const v1::Member& member : side->access()) {
      const LinkRole role = RoleIn(inventory, member.owner_id());
      if (role != RoleIn(before, member.owner_id())) PutLink(rows, member.owner_id(), id, role);
    }
  }
  if (before.owner_id() == inventory.owner_id()) return;
  for (const std::string& former : {before.owner_id(), before.account_id()})
    PutLink(rows, former, id, RoleIn(inventory, former));
}

void DeriveOnceKey(const Write& write, absl::Span<v1::Inventory* const> inventories, absl::Time now,
                   RowEdits& rows) {
  const std::string name = OnceKeyName(write.once_key);
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(name.data()), name.size(),
         reinterpret_cast<unsigned char*>(hash.data()));
  Cells used;
  used.emplace_back(absl::ToUnixMicros(now));
  for (const v1::Inventory* inventory : inventories) {
    if (!inventory->owner_id().empty())
      rows.Put({&OnceKeysTable(), absl::StrCat(inventory->owner_id(), "\n", absl::BytesToHexString(hash))},
               used);
  }
}

}  // namespace

RowKey InstanceKey(const std::string& instance_id) {
  static const Table table("instances", {{"inventory_id", Table::Type::kText}});
  return {&table, instance_id};
}

void DeriveRows(const Write& write, absl::Span<v1::Inventory* const> inventories, const Changes& changes,
                absl::Time now, RowEdits& rows) {
  // Where each was, and where it is.
  std::map<absl::string_view, std::pair<const v1::Inventory*, const v1::Inventory*>> instances;
  for (size_t i = 0; i < changes.size(); ++i) {
    if (!changes[i]) continue;
    bool touches_expiry = false;
    ForEachEntry(*changes[i], [&](const ItemIdentity& identity, int64_t /*quantity*/, bool after) {
      touches_expiry |= !identity.expires_at.empty();
      if (identity.instance_id.empty()) return;
      auto& [was, is] = instances[identity.instance_id];
      (after ? is : was) = inventories[i];
    });
    // An escrow's expiries are its offer's to see to.
    if (touches_expiry && !inventories[i]->escrow()) NoteExpiry(*inventories[i], rows);
    DeriveLinks(write, *inventories[i], *changes[i], rows);
  }
  for (const auto& [instance_id, places] : instances) {
    if (places.first == places.second) continue;
    const RowKey key = InstanceKey(std::string(instance_id));
    if (places.second != nullptr) {
      rows.Put(key, {places.second->inventory_id()});
    } else {
      places.first->moved_to_realm().empty() ? rows.Remove(key) : rows.Put(key, Cells(1, std::string()));
    }
  }
  if (!write.once_key.empty()) DeriveOnceKey(write, inventories, now, rows);
}

void NoteExpiry(const v1::Inventory& inventory, RowEdits& rows) {
  static const Table table("expiries", {{"due_micros", Table::Type::kBigint}});
  const RowKey key{&table, inventory.inventory_id()};
  const std::string soonest = inventory.deleted() ? "" : SoonestExpiry(inventory);
  soonest.empty() ? rows.Remove(key) : rows.Put(key, {absl::ToUnixMicros(InstantOrNever(soonest))});
}

void AddNewViewers(const v1::Inventory& inventory, const v1::Change& change,
                   std::vector<std::string>& owner_ids) {
  if (change.slot_count_before() != 0 && !change.has_settings_before()) return;
  if (!inventory.owner_id().empty()) owner_ids.push_back(inventory.owner_id());
  for (const v1::Member& member : inventory.access()) {
    if (RoleIn(change.settings_before(), member.owner_id()) != LinkRole::kViewer)
      owner_ids.push_back(member.owner_id());
  }
}

absl::Status InstanceClaims::Claim(const RowEdits& rows, const std::string& instance_id) {
  if (instance_id.empty()) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Cells* place, rows.Find(InstanceKey(instance_id)));
  const bool is_here = place != nullptr && !TextAt(*place, 0).empty();
  return !is_here && claimed_.insert(instance_id).second ? absl::OkStatus() : InstanceExists(instance_id);
}

}  // namespace lairkeep::inventory
