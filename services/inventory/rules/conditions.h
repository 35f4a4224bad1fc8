// Who may pick what up.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "inventory/rules/attributes.h"
#include "inventory/rules/catalog.h"
#include "lairkeep/inventory/v1/inventory.pb.h"

namespace lairkeep::inventory {

// One attempt to pick something up.
struct PickUp {
  const Catalog& catalog;
  // As the operations before this one left it.
  const v1::Inventory& inventory;
  const v1::Item& item;
  // How many are offered, of which fewer may fit.
  int64_t quantity;
  const Attributes& attributes;
  // From the game server.
  const Attributes& context;
  // By the database's clock.
  absl::Time now = absl::UnixEpoch();
};

// A studio's own kind of pick-up condition; examples/conditions/ has one.
//
// It runs on several threads, with the inventory locked, and perhaps more than once for one request. So it
// must be quick, must not throw, and must depend on its arguments alone.
class CustomCondition {
 public:
  virtual ~CustomCondition() = default;

  // Called by PutItems. What is wrong with the parameters, or nothing if they will do.
  virtual std::optional<std::string> CheckParameters(const Attributes& parameters) const = 0;

  // Why not, as words that follow the item's id ("is too heavy"), or nothing to allow the pick-up.
  virtual std::optional<std::string> Objection(const PickUp& pick_up, const Attributes& parameters) const = 0;
};

// By the name that items use.
using CustomConditions = std::map<std::string, std::shared_ptr<const CustomCondition>>;

// Retirement and the item's conditions.
absl::Status CheckPickUp(const PickUp& pick_up, const CustomConditions& custom);

// How many of `quantity` the inventory's accepted tags and the item's max_held let into slots.
struct Admission {
  int64_t allowed = 0;
  // Why no more; OK if all are allowed.
  absl::Status objection;
};
Admission Admit(const v1::Inventory& inventory, const v1::Item& item, int64_t quantity);

// A finite decimal number, or nothing. Every 64-bit integer is exact.
std::optional<long double> ParseNumber(absl::string_view text);

// ">=" for COMPARISON_GREATER_OR_EQUAL, and so on; empty if it is not a comparison.
absl::string_view Symbol(v1::Comparison comparison);

}  // namespace lairkeep::inventory
