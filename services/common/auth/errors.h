// Why a caller is turned away. None repeats a credential. docs/errors.md lists every token.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/auth/caller.h"

namespace lairkeep::auth {

absl::Status CredentialMissing();
absl::Status InvalidCredential(absl::string_view problem);
absl::Status TokenExpired(absl::Time at);
absl::Status SigningKeyUnknown();
bool IsSigningKeyUnknown(const absl::Status& status);
absl::Status NotAllowed(absl::string_view method, const Caller& caller);
absl::Status WrongRealm(absl::string_view of_token, absl::string_view of_request);
// RateLimited(50, "calls a second")
absl::Status RateLimited(uint64_t limit, absl::string_view what);
absl::Status RequestTooSlow(absl::Duration patience);
// Its code is the one that callers already take for "it may have happened", and that retry policies leave
// alone.
absl::Status RetriedWithoutId();

}  // namespace lairkeep::auth
