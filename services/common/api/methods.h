// What methods.inc says of each method.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "common/auth/caller.h"

namespace lairkeep::api {

// What comes of sending a call a second time.
enum class Repeat {
  kRead,           // It changes nothing.
  kWithRequestId,  // It is applied once if it has a request id, or one for each of its transactions.
  kHarmless,       // It does the same however often it is applied, with or without an id.
  kUnsafe,         // It is applied again.
};

struct MethodRule {
  // A key with a narrower scope goes by that alone.
  bool Allows(const auth::Caller& caller) const {
    return caller.scope == auth::Scope::kWhole ? caller.role >= least_role : caller.scope >= least_scope;
  }

  auth::Role least_role;
  auth::Scope least_scope;
  Repeat repeat;
};

// By the full name of the method's request: "lairkeep.combat.v1.PutBossRequest".
std::optional<MethodRule> RuleOf(absl::string_view request_type);

}  // namespace lairkeep::api
