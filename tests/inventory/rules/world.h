#pragma once

#include <gmock/gmock.h>

#include <map>

#include "inventory/conditions/studio.h"
#include "inventory/rules/changes.h"
#include "inventory/rules/transaction.h"
#include "inventory/rules/validate.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"
#include "tests/inventory/support/operations.h"
#include "tests/inventory/support/show.h"
#include "tests/support/expect.h"
#include "tests/support/proto.h"

namespace lairkeep::inventory {

using namespace test;  // NOLINT(google-build-using-namespace)

// Inventories in memory, and the rules. Every run also checks that a failure changes nothing, and that each
// change leads from the old state to the new and back.
class World {
 public:
  World() {
    instances_ = 0;
    for (const char* item :
         {"item_id: 'potion' max_stack: 10", "item_id: 'sword' max_stack: 1 tags: 'Item.Weapon.Sword'",
          "item_id: 'axe' max_stack: 1 tags: 'Item.Weapon'", "item_id: 'gold' max_stack: 1000000",
          "item_id: 'ore' max_stack: 50"}) {
      Define(item);
    }
  }

  // New instance ids count up from "id1".
  Rulebook rulebook() const {
    return {catalog, custom_, now, OrNull(player), [] { return absl::StrCat("id", ++instances_); }};
  }

  void Define(const std::string& item) { catalog.Put(Parse<v1::Item>(item)); }

  // "OK", or the error's code and token.
  std::string Try(const std::string& text) {
    const Operations operations = Parse<v1::TransactRequest>(text).operations();
    status = ValidateOperations(operations);
    if (!status.ok()) return Verdict(status);
    std::vector<v1::Inventory*> named;
    std::vector<v1::Inventory> before;
    for (const absl::string_view id : InventoriesNamed(operations)) {
      named.push_back(&bags[std::string(id)]);
      named.back()->set_inventory_id(std::string(id));
      before.push_back(*named.back());
    }
    absl::StatusOr<Applied> outcome = ApplyTransaction(rulebook(), operations, named);
    status = outcome.status();
    if (outcome.ok()) applied = *outcome;
    for (size_t i = 0; i < named.size(); ++i) {
      v1::Inventory mirror = before[i];
      const bool changed = outcome.ok() && applied.changes[i];
      if (changed) Must(ApplyChange(*applied.changes[i], mirror));
      EXPECT_EQ(Summary(mirror), Summary(*named[i]));
      if (changed) Must(UndoChange(*applied.changes[i], mirror));
      EXPECT_EQ(Summary(mirror), Summary(before[i]));
    }
    return Verdict(status);
  }

  void Given(const std::string& text) {
    Try(text);
    Must(status);
  }

  std::string Bag(const std::string& id = "a") { return Slots(bags.at(id)); }
  std::string Result(int index = 0) const { return applied.results.at(index).ShortDebugString(); }

  Catalog catalog;
  absl::Time now = absl::FromUnixSeconds(1'798'761'600);  // 2027-01-01, a Friday.
  std::optional<Player> player;
  std::map<std::string, v1::Inventory> bags;
  // Of the last run.
  absl::Status status;
  Applied applied;

 private:
  static std::string Summary(const v1::Inventory& bag) {
    return absl::StrCat(bag.version(), bag.deleted() ? " deleted " : " ", Slots(bag));
  }

  static inline int instances_ = 0;
  CustomConditions custom_ = StudioConditions();
};

class Rules : public testing::Test, public World {};

inline const std::string kFull = "FAILED_PRECONDITION INVENTORY_FULL";
inline const std::string kTooFew = "FAILED_PRECONDITION NOT_ENOUGH_ITEMS";
inline const std::string kNotMet = "FAILED_PRECONDITION CONDITION_NOT_MET";
inline const std::string kOccupied = "FAILED_PRECONDITION SLOT_OCCUPIED";
inline const std::string kInvalid = "INVALID_ARGUMENT INVALID_FIELD";
inline const std::string kFire = Pair("attributes", "fire", "3");

}  // namespace lairkeep::inventory
