// Why the store does not apply a request that the rules might allow. docs/errors.md lists every token.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace lairkeep::inventory {

absl::Status OnceKeyUsed(absl::string_view once_key);
absl::Status RequestTooOld(absl::string_view request_id);
absl::Status RequestErased(absl::string_view request_id);
absl::Status ItemsNotConserved(absl::string_view fault);

absl::Status Fenced(absl::string_view owner_id, int64_t fence, int64_t newest);
absl::Status AccountMismatch(absl::string_view why);
absl::Status OwnerNotFound();
absl::Status OwnerMoved(absl::string_view owner_id, absl::string_view realm, absl::string_view so);
// OwnerFrozen("the offer's maker")
absl::Status OwnerFrozen(absl::string_view who);
absl::Status OwnerHasOffers(int64_t count);
absl::Status MoveRefused(absl::string_view to_realm, absl::string_view why);
absl::Status InstanceExists(absl::string_view instance_id);
absl::Status InstanceNotFound(absl::string_view instance_id);
absl::Status OutcomeNotFound(absl::string_view request_id);

absl::Status SupplyNotReady();
absl::Status PlanOutdated();

// The same refusal, for a player who may not see what it says of an inventory.
absl::Status WithoutDetails(const absl::Status& refusal);

// A command needs a row or an inventory that was not locked for it. It is run again, and nobody is told.
absl::Status LocksOutdated();
bool AreLocksOutdated(const absl::Status& status);

}  // namespace lairkeep::inventory
