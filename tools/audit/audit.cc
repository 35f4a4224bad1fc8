#include "tools/audit/audit.h"

#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/postgres/migrations.h"
#include "inventory/live/supply.h"
#include "inventory/rules/changes.h"
#include "inventory/rules/conservation.h"
#include "inventory/rules/contents.h"
#include "inventory/store/records.h"
#include "inventory/store/stand_in.h"
#include "tools/audit/economy_checks.h"

namespace lairkeep::inventory {
namespace {

// How far pruning has gone is read with each row, so that on Citus it comes from the same node's snapshot.
constexpr Statement kNextInventories{R"sql(
  SELECT realm, id, owner_id, version, changed_micros, checksum, deleted, closed, state, through_micros
  FROM inventory.inventories LEFT JOIN inventory.pruning ON true
  WHERE (realm, id) > ($1::text, $2::text) ORDER BY realm, id LIMIT 200)sql"};
constexpr int64_t kChangesPerPage = 200;
constexpr Statement kHistoryBefore{
    "SELECT version, at_micros, previous_micros, change FROM inventory.history"
    " WHERE realm = $1::text AND inventory_id = $2::text AND version < $3::bigint ORDER BY version DESC "
    "LIMIT $4::bigint"};
// A row for each, in order.
constexpr Statement kOtherEnds{R"sql(
  SELECT i.created_micros, h.change FROM unnest($2::text[], $3::bigint[]) WITH ORDINALITY t(id, version, n)
  LEFT JOIN LATERAL (SELECT created_micros FROM inventory.inventories
                     WHERE realm = $1::text AND id = t.id AND NOT closed LIMIT 1) i ON true
  LEFT JOIN LATERAL (SELECT change FROM inventory.history
                     WHERE realm = $1::text AND inventory_id = t.id AND version = t.version LIMIT 1) h ON true
  ORDER BY t.n)sql"};
constexpr Statement kNextCountedRealm{
    "SELECT realm FROM inventory.realms LEFT JOIN inventory.feeds USING (realm) WHERE realm > $1::text AND "
    "opened IS NOT false"
    " ORDER BY realm LIMIT 1"};
constexpr Statement kStandIns{"SELECT owner_id, stand_in FROM inventory.erasures WHERE realm = $1::text"};
constexpr Statement kOrphanedHistory{R"sql(
  SELECT realm, inventory_id FROM (SELECT DISTINCT realm, inventory_id FROM inventory.history) h
  WHERE NOT EXISTS (SELECT FROM inventory.inventories i WHERE i.realm = h.realm AND i.id = h.inventory_id) LIMIT 1000)sql"};

void SortMailbox(v1::Inventory& inventory) {
  google::protobuf::RepeatedPtrField<v1::ItemAmount> entries;
  entries.Swap(inventory.mutable_mailbox());
  for (const v1::ItemAmount& entry : entries) SetMail(inventory, entry, entry.quantity());
}

struct TransferEnd {
  std::shared_ptr<const v1::Change> change;
  const v1::InventoryVersion* other = nullptr;  // Within the change.
  int64_t at_micros = 0;
};

class Auditor {
 public:
  Auditor(const postgres::Database& database, const std::function<void(const std::string&)>& on_fault)
      : connection_(database, postgres::kPatient),
        latest_(database, postgres::kPatient),
        on_fault_(on_fault) {}

  absl::StatusOr<AuditCounts> Run() {
    // A snapshot for each page rather than one for all, which would hold back the database's vacuuming.
    for (bool more = true; more;) LK_RETURN_IF_ERROR(connection_.Snapshot([&] { return CheckPage(more); }));
    LK_ASSIGN_OR_RETURN(const Rows orphans, connection_.Run(kOrphanedHistory));
    for (const Row row : orphans) {
      Enter(row);
      Fault("it has a history, but its row is gone");
    }
    LK_RETURN_IF_ERROR(CheckSupplies());
    return counts_;
  }

 private:
  void Enter(const Row& row) {
    realm_ = row.Text(0);
    id_ = row.Text(1);
  }

  void Fault(absl::string_view problem) {
    ++counts_.faults;
    on_fault_(
        absl::StrCat("inventory ", Quoted(id_), " in realm ", Quoted(realm_), ": ", Printable(problem)));
  }

  absl::Status CheckPage(bool& more) {
    LK_ASSIGN_OR_RETURN(const Rows rows, connection_.Run(kNextInventories, {realm_, id_}));
    more = !rows.empty();
    for (int i = 0; i < rows.size(); ++i) {
      const Row row = rows[i];
      if (i == 0 || row.View(0) != realm_) LK_RETURN_IF_ERROR(ReadStandIns(row.Text(0)));
      Enter(row);
      pruned_through_micros_ = row.Int(9);
      if (!row.Bool(7)) LK_RETURN_IF_ERROR(CheckInventory(row));
    }
    return absl::OkStatus();
  }

  absl::Status CheckSupplies() {
    for (realm_.clear();;) {
      LK_ASSIGN_OR_RETURN(const Rows next, connection_.Run(kNextCountedRealm, {realm_}));
      if (next.empty()) return absl::OkStatus();
      realm_ = next[0].Text(0);
      LK_ASSIGN_OR_RETURN(const ItemSums uncounted, FindUncountedItems(connection_, realm_, /*stop=*/false));
      for (const auto& [item, surplus] : uncounted) {
        ++counts_.faults;
        on_fault_(absl::StrFormat("realm %s: its inventories hold %d %s %s than its supply says",
                                  Quoted(realm_), surplus > 0 ? surplus : -surplus,
                                  surplus > 0 ? "more" : "fewer", Printable(item)));
      }
    }
  }

  absl::Status ReadStandIns(const std::string& realm) {
    LK_ASSIGN_OR_RETURN(const Rows rows, connection_.Run(kStandIns, {realm}));
    stand_ins_.clear();
    for (const Row row : rows) stand_ins_.push_back({row.Text(0), row.Text(1)});
    return absl::OkStatus();
  }

  // An erasure in progress has put its stand-in into a part of a history. This does so for the rest.
  bool PutStandIns(google::protobuf::Message& message) const {
    bool replaced = false;
    for (const StandIn& stand_in : stand_ins_) replaced |= stand_in.ReplaceIn(message);
    return replaced;
  }

  absl::Status CheckInventory(const Row& row) {
    ++counts_.inventories;
    const std::string state = row.Bytes(8);
    v1::Inventory inventory;
    if (Checksum(state) != row.Int(5)) Fault("its stored state does not match its checksum");
    if (inventory.ParseFromString(state) && inventory.inventory_id() == id_ &&
        inventory.owner_id() == row.View(2) && inventory.version() == row.Int(3) &&
        inventory.deleted() == row.Bool(6)) {
      EconomyChecks checks(connection_, latest_, realm_,
                           [this](absl::string_view problem) { Fault(problem); });
      LK_RETURN_IF_ERROR(checks.CheckState(inventory));
      if (PutStandIns(inventory)) SortMailbox(inventory);
      return CheckChain(inventory, row.Int(4), checks);
    }
    Fault("its stored state does not match the id, owner, version or deletion of its row");
    return absl::OkStatus();
  }

  // Undoes the history, newest first. It stops at the first break, since all before that would look wrong
  // too.
  absl::Status CheckChain(v1::Inventory& inventory, int64_t at_micros, EconomyChecks& checks) {
    for (int64_t before = INT64_MAX;; before = inventory.version() + 1) {
      LK_ASSIGN_OR_RETURN(const Rows rows,
                          connection_.Run(kHistoryBefore, {realm_, id_, before, kChangesPerPage}));
      for (const Row row : rows) {
        const auto change = std::make_shared<v1::Change>();
        if (const std::optional<std::string> problem = Unwind(row, at_micros, inventory, *change)) {
          Fault(*problem);
          return CheckTransfers();
        }
        CheckBooks(change, at_micros);
        LK_RETURN_IF_ERROR(checks.CheckCrossing(id_, *change));
        if (std::ssize(ends_) >= kChangesPerPage) LK_RETURN_IF_ERROR(CheckTransfers());
        at_micros = row.Int(2);
      }
      LK_RETURN_IF_ERROR(CheckTransfers());
      if (rows.size() < kChangesPerPage) break;
    }
    if (inventory.version() != 0 && at_micros > pruned_through_micros_) {
      Fault(
          absl::StrCat("version ", inventory.version(), " is missing from its history, and was not pruned"));
    } else if (inventory.version() == 0 && inventory.stacks_size() + inventory.mailbox_size() > 0) {
      Fault("it holds items that no change brought");
    }
    return absl::OkStatus();
  }

  std::optional<std::string> Unwind(const Row& row, int64_t at_micros, v1::Inventory& inventory,
                                    v1::Change& change) {
    ++counts_.changes;
    const int64_t version = inventory.version();
    if (row.Int(0) > version)
      return absl::StrCat("its history has version ", row.Int(0), ", but its state is at ", version);
    if (row.Int(0) < version) return absl::StrCat("version ", version, " is missing from its history");
    if (!change.ParseFromString(row.Bytes(3)))
      return absl::StrCat("version ", version, " of its history is damaged");
    if (row.Int(1) != at_micros)
      return absl::StrCat("version ", version, " of its history has the wrong time");
    PutStandIns(change);
    const absl::Status undone = UndoChange(change, inventory);
    return undone.ok() ? std::nullopt : std::optional(std::string(undone.message()));
  }

  void CheckBooks(const std::shared_ptr<const v1::Change>& change, int64_t at_micros) {
    if (const auto problem = FindUnexplainedItems(*change))
      Fault(absl::StrCat("version ", change->version(), " ", *problem));
    for (const v1::InventoryVersion& other : change->other_inventories()) {
      if (HasTransferWith(*change, other.inventory_id())) ends_.push_back({change, &other, at_micros});
    }
  }

  absl::Status CheckTransfers() {
    const std::vector<TransferEnd> ends = std::exchange(ends_, {});
    if (ends.empty()) return absl::OkStatus();
    Array ids = Array::OfText(), versions = Array::OfBigint();
    for (const TransferEnd& end : ends) {
      ids.Add(end.other->inventory_id());
      versions.Add(end.other->version());
    }
    LK_ASSIGN_OR_RETURN(const Rows rows, connection_.Run(kOtherEnds, {realm_, ids, versions}));
    for (int i = 0; i < rows.size(); ++i) CheckTransfer(ends.at(i), rows[i]);
    return absl::OkStatus();
  }

  void CheckTransfer(const TransferEnd& end, const Row& other_row) {
    ++counts_.transfer_ends;
    const bool erased = other_row.IsNull(0) || other_row.Int(0) > end.at_micros;
    if (erased || (other_row.IsNull(1) && end.at_micros <= pruned_through_micros_)) {
      ++counts_.unpaired_ends;
      return;
    }
    // One that is missing or damaged balances nothing.
    v1::Change other_change;
    if (!other_change.ParseFromString(other_row.Bytes(1))) other_change.Clear();
    if (const auto problem =
            FindUnbalancedTransfer(id_, *end.change, end.other->inventory_id(), other_change)) {
      Fault(absl::StrCat("the transfer between version ", end.change->version(), " and version ",
                         end.other->version(), " of ", Quoted(end.other->inventory_id()), " ", *problem));
    }
  }

  Connection connection_;
  Connection latest_;
  const std::function<void(const std::string&)>& on_fault_;
  AuditCounts counts_;
  int64_t pruned_through_micros_ = 0;
  // Of the realm being checked.
  std::vector<StandIn> stand_ins_;
  // The inventory being checked.
  std::string realm_;
  std::string id_;
  // Those of its transfers whose other ends are still to be read, in one round trip.
  std::vector<TransferEnd> ends_;
};

}  // namespace

absl::StatusOr<AuditCounts> Audit(const postgres::Database& database,
                                  const std::function<void(const std::string&)>& on_fault) {
  LK_RETURN_IF_ERROR(postgres::CheckSchema(database, "inventory"));
  return Auditor(database, on_fault).Run();
}

}  // namespace lairkeep::inventory
