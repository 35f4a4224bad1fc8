// Noticing that a database has gone back in time. Each schema's table `lineage` has one row, which names the
// transaction that wrote it and the server that ran it:
//   - a restored dump has the row from another transaction;
//   - a recovery to a point in time, like a failover, starts another timeline.
// Either raises `generation` past every version and epoch that can have been given out. New ones then go on
// from there, so none is ever given to two states.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace lairkeep::postgres {

class Connection;

// An SQL condition on the row of `lineage`: it was written here, since the server last started.
std::string LineageIsSettledSql();

enum class Restore { kDetect, kAssume };

// Makes that condition hold, and raises the generation if the data may have gone back. Not in a transaction.
// Replicas may run it at once.
absl::Status SettleLineage(Connection& connection, const std::string& schema, Restore restore);

}  // namespace lairkeep::postgres
