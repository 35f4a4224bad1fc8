#include "common/auth/errors.h"

#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::auth {

using Code = absl::StatusCode;

absl::Status CredentialMissing() {
  return Error(Code::kUnauthenticated, "CREDENTIAL_MISSING",
               "send a key or a player's token, in the header \"authorization: Bearer ...\"");
}

absl::Status InvalidCredential(absl::string_view problem) {
  return Error(Code::kUnauthenticated, "INVALID_CREDENTIAL", problem);
}

absl::Status TokenExpired(absl::Time at) {
  return Error(Code::kUnauthenticated, "TOKEN_EXPIRED", "the token expired at ",
               absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", at, absl::UTCTimeZone()), "; get a new one");
}

absl::Status SigningKeyUnknown() {
  return Error(Code::kUnavailable, "SIGNING_KEY_UNKNOWN",
               "the token is signed by a key that this service could not yet fetch; call again");
}

bool IsSigningKeyUnknown(const absl::Status& status) {
  return absl::IsUnavailable(status) && TokenOf(status) == "SIGNING_KEY_UNKNOWN";
}

absl::Status NotAllowed(absl::string_view method, const Caller& caller) {
  const char* who = caller.role == Role::kPlayer   ? "a player"
                    : caller.role == Role::kServer ? "a server key"
                                                   : "this key";
  if (caller.scope != Scope::kWhole)
    who = caller.scope == Scope::kSupport ? "a support key" : "a read-only key";
  return Error(Code::kPermissionDenied, "NOT_ALLOWED", who, " may not call ", method);
}

absl::Status WrongRealm(absl::string_view of_token, absl::string_view of_request) {
  return Error(Code::kPermissionDenied, "WRONG_REALM", "the token is for realm ", Quoted(of_token),
               ", and the request for ", Quoted(of_request));
}

absl::Status RateLimited(uint64_t limit, absl::string_view what) {
  return Error(Code::kResourceExhausted, "RATE_LIMITED", "a player is limited to ", limit, " ", what);
}

absl::Status RequestTooSlow(absl::Duration patience) {
  return Error(Code::kUnavailable, "REQUEST_TOO_SLOW", "this caller's request must arrive whole within ",
               absl::FormatDuration(patience), "; call again");
}

absl::Status RetriedWithoutId() {
  return Error(
      Code::kDeadlineExceeded, "OUTCOME_UNKNOWN",
      "this is an automatic retry of a write with no request_id, so it was not applied, but an earlier "
      "attempt may have been; give every write a request_id");
}

}  // namespace lairkeep::auth
