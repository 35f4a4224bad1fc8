#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "common/auth/caller.h"

namespace lairkeep::auth {

// The least role that may call a method, by its full name: "lairkeep.combat.v1.CombatService.PutBoss".
// Nothing for a method without a rule, which nobody may call.
std::optional<Role> LeastRoleFor(absl::string_view method);

// Whether a write does the same however often it is applied, and so needs no request id to be retried.
bool IsHarmlessToRepeat(absl::string_view method);

}  // namespace lairkeep::auth
