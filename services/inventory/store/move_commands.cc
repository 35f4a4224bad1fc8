#include "inventory/store/move_commands.h"

#include <algorithm>

#include "common/base/random_id.h"
#include "common/base/status.h"
#include "inventory/rules/whole.h"
#include "inventory/store/arrivals.h"
#include "inventory/store/errors.h"

namespace lairkeep::inventory {
namespace {

RowKey MoveKey(const std::string& move_id) {
  using enum Table::Type;
  static const Table table("moves", {{"owner_id", kText},
                                     {"to_realm", kText},
                                     {"left_micros", kBigint},
                                     {"fence", kBigint},
                                     {"owner", kBytes}});
  return {&table, move_id};
}

RowKey AnswerKey(const std::string& move_id) {
  static const Table table("arrivals", {{"accepted", Table::Type::kBigint}});
  return {&table, move_id};
}

v1::Crossing CrossingOf(const Move& move, const v1::Inventory& as_it_left) {
  v1::Crossing crossing;
  crossing.set_move_id(move.id);
  crossing.set_from_realm(move.from_realm);
  crossing.set_from_version(as_it_left.version());
  crossing.set_to_realm(move.to_realm);
  return crossing;
}

class Leaving final : public Command {
 public:
  explicit Leaving(v1::MoveOwnerRequest request) : request_(std::move(request)) {}

  int64_t Fingerprint() const override { return FingerprintOf(request_); }
  Locks NamedLocks() const override { return {{}, {Owner::Key(request_.owner_id())}}; }
  absl::Status FindLocks(Connection& connection, const std::string& realm, bool /*again*/,
                         FoundLocks& found) override {
    return owned_.Find(connection, realm, request_.owner_id(), found);
  }

  absl::Status Apply(const Workbench& bench) const override {
    LK_RETURN_IF_ERROR(owned_.CheckComplete(bench.rows, request_.owner_id()));
    LK_ASSIGN_OR_RETURN(Owner owner, Owner::Load(bench.rows, request_.owner_id()));
    Move move{RandomId(), bench.realm, request_.to_realm(), owner.fence};
    move.owner.set_owner_id(owner.id);
    move.owner.set_account_id(owner.account_id);
    for (Draft& draft : bench.drafts) {
      if (!draft.CheckUsable("", owner.id).ok()) continue;
      draft.NoteCrossing(CrossingOf(move, *move.owner.add_inventories() = draft.inventory()));
      Vacate(draft, v1::FLOW_KIND_MOVED_OUT);
      draft.EditSettings().set_moved_to_realm(move.to_realm);
    }
    if (move.owner.inventories().empty())
      return owner.moved_to == move.to_realm ? absl::OkStatus() : OwnerNotFound();
    if (owner.offers_from > 0) return OwnerHasOffers(owner.offers_from);

    owner.moved_to = move.to_realm;
    owner.Save(bench.rows);
    bench.rows.Put(MoveKey(move.id),
                   {owner.id, move.to_realm, absl::ToUnixMicros(bench.drafts.rulebook().now), move.fence,
                    move.owner.SerializeAsString()});
    bench.outcome.mutable_receipt()->set_move_id(move.id);
    bench.outcome.mutable_receipt()->set_moved_inventories(move.owner.inventories_size());
    return absl::OkStatus();
  }

 private:
  const v1::MoveOwnerRequest request_;
  OwnedInventories owned_;
};

// Brings the inventories into the other realm, or back, under the lock of `guard`.
class Landing : public ImportCommand {
 public:
  Landing(const Move& move, RowKey guard)
      : ImportCommand(move.owner),
        move_{move.id, move.from_realm, move.to_realm, move.fence},
        guard_(std::move(guard)) {}

  Locks NamedLocks() const override {
    Locks locks = ImportCommand::NamedLocks();
    locks.rows.push_back(guard_);
    return locks;
  }

 protected:
  absl::Status Land(const Workbench& bench) const {
    LK_RETURN_IF_ERROR(InstallAll(bench, /*crosses=*/true));
    for (int i = 0; i < record_.inventories_size(); ++i)
      bench.drafts[i].NoteCrossing(CrossingOf(move_, record_.inventories(i)));
    LK_ASSIGN_OR_RETURN(Owner owner, Owner::Load(bench.rows, record_.owner_id()));
    owner.fence = std::max(owner.fence, move_.fence);
    owner.Save(bench.rows);
    return absl::OkStatus();
  }

  const Move move_;
  const RowKey guard_;
};

class Arriving final : public Landing {
 public:
  Arriving(const Move& move, bool accepts) : Landing(move, AnswerKey(move.id)), accepts_(accepts) {}

  absl::Status Apply(const Workbench& bench) const override {
    LK_ASSIGN_OR_RETURN(const Cells* answer, bench.rows.Find(guard_));
    const bool accepted = answer == nullptr ? accepts_ : NumberAt(*answer, 0) != 0;
    if (answer == nullptr && accepted) {
      LK_ASSIGN_OR_RETURN(const Owner namesake, Owner::Load(bench.rows, record_.owner_id()));
      LK_RETURN_IF_ERROR(namesake.CheckMayBelongTo(record_.account_id()));
      LK_RETURN_IF_ERROR(Land(bench));
    }
    bench.rows.Put(guard_, {int64_t{accepted}});
    bench.outcome.mutable_receipt()->set_moved_inventories(accepted ? record_.inventories_size() : 0);
    return absl::OkStatus();
  }

 private:
  const bool accepts_;
};

class Settling final : public Landing {
 public:
  Settling(const Move& move, bool arrived) : Landing(move, MoveKey(move.id)), arrived_(arrived) {}

  Locks NamedLocks() const override { return arrived_ ? Locks{{}, {guard_}} : Landing::NamedLocks(); }

  absl::Status Apply(const Workbench& bench) const override {
    LK_ASSIGN_OR_RETURN(const Cells* pending, bench.rows.Find(guard_));
    if (pending == nullptr) return absl::OkStatus();
    bench.rows.Remove(guard_);
    return arrived_ ? absl::OkStatus() : Land(bench);
  }

 private:
  const bool arrived_;
};

}  // namespace

std::unique_ptr<Command> LeaveCommand(const v1::MoveOwnerRequest& request) {
  return std::make_unique<Leaving>(request);
}
std::unique_ptr<Command> ArriveCommand(const Move& move) {
  return std::make_unique<Arriving>(move, /*accepts=*/true);
}
std::unique_ptr<Command> TurnAwayCommand(const Move& move) {
  return std::make_unique<Arriving>(move, /*accepts=*/false);
}
std::unique_ptr<Command> SettleCommand(const Move& move, bool arrived) {
  return std::make_unique<Settling>(move, arrived);
}

}  // namespace lairkeep::inventory
