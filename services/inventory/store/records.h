// Between messages and the rows that hold them.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "common/postgres/connection.h"
#include "common/postgres/realm_statement.h"
#include "lairkeep/inventory/v1/inventory.pb.h"
#include "lairkeep/inventory/v1/item.pb.h"

namespace lairkeep::inventory {

using postgres::Array;
using postgres::Connection;
using postgres::RealmColumn;
using postgres::RealmStatement;
using postgres::Row;
using postgres::Rows;
using postgres::Statement;

// The caller of every request that is not a player's.
inline constexpr char kServerCaller[] = "server";

// Of what the service does by itself.
inline constexpr char kSystemCaller[] = "system";

// The `source` of an AcceptOffer.
inline constexpr char kTradeSource[] = "trade";

// Request ids are scoped to their caller.
std::string OutcomeKey(const std::string& caller, const std::string& request_id);

// The database's time, as the connection's guard judges it.
absl::StatusOr<postgres::ClockCheck::Verdict> ReadClock(Connection& connection);

// As a change gives its time.
std::string FormatMicros(int64_t micros);

int64_t Checksum(absl::string_view state);

// Parses a bytea column. `what` and `id` name the row if it is damaged.
absl::Status Decode(const Row& row, int column, absl::string_view what, absl::string_view id,
                    google::protobuf::MessageLite& message);

// Also an error if it is not the item of this key.
absl::Status DecodeItem(const Row& row, int column, absl::string_view key, v1::Item& item);

// A change, from the columns `at_micros, change` starting at `column`.
absl::Status DecodeChange(const Row& row, int column, absl::string_view inventory_id, v1::Change& change);

}  // namespace lairkeep::inventory
