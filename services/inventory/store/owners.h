// An owner's row, which has its account, its fence, its freeze and the number of its offers.
#pragma once

#include <map>
#include <string>

#include "inventory/store/command.h"

namespace lairkeep::inventory {

struct Owner {
  static RowKey Key(const std::string& owner_id);
  // A blank one if it has no row.
  static absl::StatusOr<Owner> Load(const RowEdits& rows, const std::string& owner_id);
  // The same, with no lock.
  static absl::StatusOr<Owner> Read(Connection& connection, const std::string& realm,
                                    const std::string& owner_id);
  void Save(RowEdits& rows) const;

  // Whether it may have this account, which is empty for its own.
  absl::Status CheckMayBelongTo(const std::string& other_account_id) const;

  std::string id;
  std::string account_id;   // Empty if it is its own.
  bool is_account = false;  // Other owners belong to it.
  // It rises whenever the owner gains an inventory. So while it stays, a list of them misses none.
  int64_t gained = 0;
  int64_t fence = 0;
  int64_t offers_from = 0;
  int64_t offers_to = 0;
  std::string moved_to;
  bool frozen = false;
  // The owners that join it are frozen too.
  bool frozen_account = false;
  bool exists = false;
};

// The live inventories of some owners, for a command that must change all of them.
class OwnedInventories {
 public:
  // For Command::FindLocks.
  absl::Status Find(Connection& connection, const std::string& realm, const std::string& owner_id,
                    FoundLocks& found);
  // The same for an owner who may join the account, with the counters that would go along.
  absl::Status FindForJoining(Connection& connection, const std::string& realm, const std::string& owner_id,
                              const std::string& account_id, FoundLocks& found);
  // Joining gives no new runs of what is limited by account.
  absl::Status BringCounters(RowEdits& rows, const std::string& owner_id,
                             const std::string& account_id) const;
  // OK if the drafts include them all.
  absl::Status CheckComplete(const RowEdits& rows, const std::string& owner_id) const;

 private:
  struct Listing {
    int64_t gained = 0;
    absl::Status too_much;
    std::vector<std::string> counters;  // Their keys, after the prefix.
  };
  std::map<std::string, Listing> listings_;
};

// For reading what does not follow an owner into an account: its offers, and its deleted inventories. A
// token's account then opens nothing if the owner with that id is another account's character.
absl::Status CheckAccountClaim(Connection& connection, const std::string& realm,
                               std::optional<Player>& player);

// The rows that EnrolOwner needs.
void AddEnrolmentRows(const std::string& owner_id, const std::string& account_id, std::vector<RowKey>& rows);

// As Enrol in rules/transaction.h. If the owner joins an account, so do its inventories, which `owned` must
// then have found.
absl::StatusOr<std::string> EnrolOwner(const Workbench& bench, const OwnedInventories& owned,
                                       const std::string& owner_id, const std::string& account_id);

class FenceCommand final : public Command {
 public:
  explicit FenceCommand(v1::AcquireFenceRequest request) : request_(std::move(request)) {}

  int64_t Fingerprint() const override { return FingerprintOf(request_); }
  Locks NamedLocks() const override { return {{}, {Owner::Key(request_.owner_id())}}; }
  absl::Status Apply(const Workbench& bench) const override;

 private:
  const v1::AcquireFenceRequest request_;
};

}  // namespace lairkeep::inventory
