#pragma once

#include <cstdint>

#include "inventory/rules/transaction.h"

namespace lairkeep::inventory {

// Tells a retry from another request with the same id. It leaves out what a retry may change: the context,
// the expected versions and owners, destroy_contents, and the case of item ids. Fingerprints are stored, so
// one must never change for a request that a release accepted.
int64_t Fingerprint(const Operations& operations);

}  // namespace lairkeep::inventory
