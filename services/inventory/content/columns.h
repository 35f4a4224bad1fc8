// What each column of an item table means.
#pragma once

#include <bitset>
#include <functional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace lairkeep::inventory {

enum Role {
  kId,
  kName,
  kMaxStack,
  kStackable,
  kIndex,
  kTags,
  kRetired,
  kMaxHeld,
  kUnique,
  kBind,
  kBindToAccount,
  kLifetime,
  kProperty,
  kUnnamed
};
using RoleSet = std::bitset<kProperty>;

// The headings that the user named. Where one is empty, the usual headings are looked for.
struct ColumnChoices {
  std::string id;
  std::string name;
  std::string stack;
  bool no_stack = false;
  // Asked about a heading that is the plain name of a rule, such as "Unique". If it says so, the column is a
  // property instead. "Rules.Unique" is always the rule.
  std::function<bool(absl::string_view heading)> is_property;
};

// What a heading says by itself, whatever its case, spacing and punctuation. A struct's member is chosen
// with the heading of its `parent`, as Parent.Member.
Role RoleOf(absl::string_view heading, const ColumnChoices& choices, absl::string_view parent = "");

// Equal for headings that differ only in case, spaces and underscores, which name one property.
std::string PropertyKey(absl::string_view heading);

// Says that two columns seem to have `role`, and what to do.
absl::Status RivalColumns(Role role, absl::string_view first, absl::string_view second);

struct Columns {
  static absl::StatusOr<Columns> Read(std::vector<std::string> headings, ColumnChoices choices);

  std::vector<std::string> headings;
  std::vector<Role> roles;
  RoleSet present;
  size_t id = 0;
  // The heading of a property that may be the stack size, if there is one.
  std::string like_stack;
  // The PropertyKey of every heading but the id's.
  absl::flat_hash_set<std::string> keys;
};

}  // namespace lairkeep::inventory
