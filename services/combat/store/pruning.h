// Removing what is no longer kept. Nothing is removed while the database's clock has jumped.
#pragma once

#include <cstdint>

#include "common/postgres/connection.h"

namespace lairkeep::combat::store {

// Each removes a small batch of what is older than `age`, and says whether more may be left. Rows that cannot
// be removed are logged and counted in `stuck`, so that the next batch passes over them.
absl::StatusOr<bool> PruneEncounters(postgres::Connection& connection, absl::Duration age, int64_t& stuck);
absl::StatusOr<bool> PruneAnswers(postgres::Connection& connection, absl::Duration age, int64_t& stuck);

// In a transaction: removes all of a fight but its used id and its deliveries.
absl::Status DeleteFight(postgres::Connection& connection, absl::string_view realm, absl::string_view id);

}  // namespace lairkeep::combat::store
