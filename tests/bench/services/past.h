#pragma once

#include <string>

#include "absl/time/time.h"
#include "common/postgres/database.h"

namespace lairkeep::bench {

// Fills an empty schema with bags of 10 stacks that have each been changed 100 times. One bag lives through
// that in a real service, and the others are copies of its rows under their own ids, request ids and times.
// Their times begin at `start`.
void WritePast(const postgres::Database& database, const std::string& realm, int bags, absl::Time start);

}  // namespace lairkeep::bench
