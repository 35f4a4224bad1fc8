#pragma once

#include <string>

#include "absl/time/time.h"

namespace lairkeep::auth {

// Each may do all that those before it may.
enum class Role { kNobody, kPlayer, kServer, kAdmin };

// Who made a call.
struct Caller {
  // As histories and logs name it. It also scopes request ids, so all keys are one caller.
  std::string Name() const {
    if (role == Role::kNobody) return "";
    return role == Role::kPlayer ? "player:" + player_id : "server";
  }

  Role role = Role::kNobody;
  // The rest is a player's alone.
  std::string player_id;
  std::string realm;
  absl::Time expires = absl::InfiniteFuture();
  std::string account_id;  // Empty if its token names none.
};

}  // namespace lairkeep::auth
