// The errors of the service around the simulation. docs/combat-errors.md lists every token.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "combat/store/key.h"
#include "common/base/errors.h"

namespace lairkeep::combat::host {

absl::Status EncounterNotFound(const store::Key& key);
absl::Status EncounterPruned(const store::Key& key);
absl::Status EncounterExists(const store::Key& key);
absl::Status BossNotFound(absl::string_view boss_id, int64_t version);
absl::Status StoredBossInvalid(absl::string_view boss_id, int64_t version, const absl::Status& cause);
// For a warning.
absl::Status NotInCatalogue(absl::string_view item_id);
// `damage` is the message of the error that loading it gave.
absl::Status EncounterSetAside(const store::Key& key, absl::string_view damage);
bool IsSetAside(const absl::Status& status);
absl::Status WrongClock();
absl::Status Fenced(int64_t fence, int64_t newest);
absl::Status RecordingFull(uint64_t limit_bytes);
absl::Status ReplayTooLong(int64_t reached_tick, absl::Duration limit);
absl::Status AlreadyApplied(absl::string_view request_id);
absl::Status RequestIdsFull(uint64_t limit);
// The reason of a fight's end.
absl::Status TooManyEvents(uint64_t limit_bytes);
absl::Status FallingBehind(absl::Duration lag, absl::Duration limit);

absl::Status PartyInventoryNotFound(absl::string_view inventory_id);
absl::Status PlayerInventoryNotFound(absl::string_view player_id, absl::string_view inventory_id);
absl::Status InventoryNotOwned(absl::string_view player_id, absl::string_view inventory_id,
                               absl::string_view owner_id);
absl::Status InventoryUnavailable(absl::string_view cause);

absl::Status DeliveryNotFound(const store::Key& key);
absl::Status DeliveryInDoubt(absl::string_view inventory_id, absl::string_view request_id);
absl::Status DeliveryDamaged();
// Whether the item was consumed can never be known.
absl::Status ItemUseForgotten();
bool IsForgotten(const absl::Status& status);

absl::Status Starting();
// The call was not applied, so it is safe to send elsewhere even without a request id.
absl::Status NotOwner();
bool IsNotOwner(const absl::Status& status);
// These four leave a write's result unknown.
absl::Status EncounterMoved();
absl::Status OwnerUnreachable(absl::string_view address);
absl::Status SaveOverdue();
absl::Status EncounterBusy(absl::string_view cause);
absl::Status StillRunning();

}  // namespace lairkeep::combat::host
