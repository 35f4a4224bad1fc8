// Who may call what. A player is further held to its own inventories and to the fights that it is in, where
// those are read.
#include "common/auth/rules.h"

#include "absl/strings/str_cat.h"

namespace lairkeep::auth {
namespace {

constexpr char kInventory[] = "lairkeep.inventory.v1.InventoryService";
constexpr char kCombat[] = "lairkeep.combat.v1.CombatService";

struct Rule {
  const char* service;
  const char* method;
  Role least;
};

constexpr Rule kRules[] = {
    {kInventory, "ListItems", Role::kPlayer},
    {kInventory, "GetInventory", Role::kPlayer},
    {kInventory, "ListInventories", Role::kPlayer},
    {kInventory, "WatchInventory", Role::kPlayer},
    {kInventory, "ListChanges", Role::kPlayer},
    {kInventory, "MoveItem", Role::kPlayer},
    {kInventory, "ConsumeItem", Role::kPlayer},
    {kInventory, "ClaimMailbox", Role::kPlayer},
    {kInventory, "CreateInventory", Role::kServer},
    {kInventory, "PickUpItem", Role::kServer},
    {kInventory, "Transact", Role::kServer},
    {kInventory, "BatchTransact", Role::kServer},
    {kInventory, "ResizeInventory", Role::kServer},
    {kInventory, "DeleteInventory", Role::kServer},
    {kInventory, "PutItems", Role::kAdmin},
    {kInventory, "EraseOwner", Role::kAdmin},

    {kCombat, "GetEncounter", Role::kPlayer},
    {kCombat, "WatchEncounter", Role::kPlayer},
    {kCombat, "ListEvents", Role::kPlayer},
    {kCombat, "SubmitInputs", Role::kPlayer},
    {kCombat, "CreateEncounter", Role::kServer},
    {kCombat, "JoinEncounter", Role::kServer},
    {kCombat, "LeaveEncounter", Role::kServer},
    {kCombat, "EndEncounter", Role::kServer},
    {kCombat, "StepEncounter", Role::kServer},
    {kCombat, "ApplyRadialDamage", Role::kServer},
    {kCombat, "ListEncounters", Role::kServer},
    {kCombat, "GetRecording", Role::kServer},
    {kCombat, "GetBoss", Role::kServer},
    {kCombat, "ListBosses", Role::kServer},
    {kCombat, "ListDeliveries", Role::kServer},
    {kCombat, "RetryDelivery", Role::kServer},
    {kCombat, "PutBoss", Role::kAdmin},
    {kCombat, "RedirectDelivery", Role::kAdmin},
    {kCombat, "DiscardDelivery", Role::kAdmin},
    {kCombat, "ErasePlayer", Role::kAdmin},
};

}  // namespace

std::optional<Role> LeastRoleFor(absl::string_view method) {
  for (const Rule& rule : kRules) {
    if (method == absl::StrCat(rule.service, ".", rule.method)) return rule.least;
  }
  return std::nullopt;
}

bool IsHarmlessToRepeat(absl::string_view method) {
  return method == absl::StrCat(kInventory, ".EraseOwner") ||
         method == absl::StrCat(kCombat, ".ErasePlayer") ||
         method == absl::StrCat(kCombat, ".RedirectDelivery");
}

}  // namespace lairkeep::auth
