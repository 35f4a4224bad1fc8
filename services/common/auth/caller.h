#pragma once

#include <string>

#include "absl/time/time.h"

namespace lairkeep::auth {

// Each may do all that those before it may.
enum class Role { kNobody, kPlayer, kServer, kAdmin };

// Staff keys have the role of a server, narrowed to a scope. Each may do all that those before it may.
enum class Scope { kReadOnly, kSupport, kWhole };

// Who made a call.
struct Caller {
  // As histories and logs name it. It also scopes request ids, so all keys are one caller.
  std::string Name() const {
    if (role == Role::kNobody) return "";
    return role == Role::kPlayer ? "player:" + player_id : "server";
  }

  bool IsStaff() const { return role == Role::kAdmin || scope == Scope::kSupport; }

  Role role = Role::kNobody;

  // These four are a player's alone.
  std::string player_id;
  std::string realm;
  absl::Time expires = absl::InfiniteFuture();
  std::string account_id;  // Empty if its token names none.
  // These two are a key's.
  Scope scope = Scope::kWhole;
  std::string key_name;  // Empty if it has none.
};

}  // namespace lairkeep::auth
