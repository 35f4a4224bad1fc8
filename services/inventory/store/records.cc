#include "inventory/store/records.h"

#include "absl/strings/match.h"
#include "absl/time/time.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::inventory {

// No id holds a control character, so a player's key cannot equal a server's or another player's.
std::string OutcomeKey(const std::string& caller, const std::string& request_id) {
  return caller == kServerCaller ? request_id : absl::StrCat(caller, "\n", request_id);
}

absl::StatusOr<postgres::ClockCheck::Verdict> ReadClock(Connection& connection) {
  static constexpr Statement kNow{"SELECT (extract(epoch FROM statement_timestamp()) * 1000000)::bigint"};
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kNow));
  return connection.guard()->JudgeClock(absl::FromUnixMicros(rows[0].Int(0)));
}

std::string FormatMicros(int64_t micros) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E6SZ", absl::FromUnixMicros(micros), absl::UTCTimeZone());
}

int64_t Checksum(absl::string_view state) { return static_cast<int64_t>(StableHash(state)); }

absl::Status Decode(const Row& row, int column, absl::string_view what, absl::string_view id,
                    google::protobuf::MessageLite& message) {
  if (message.ParseFromString(row.Bytes(column))) return absl::OkStatus();
  return DatabaseFault(absl::StrCat("the stored ", what, " ", Quoted(id), " is damaged"));
}

absl::Status DecodeItem(const Row& row, int column, absl::string_view key, v1::Item& item) {
  if (item.ParseFromString(row.Bytes(column)) && absl::EqualsIgnoreCase(item.item_id(), key) &&
      item.max_stack() > 0)
    return absl::OkStatus();
  return DatabaseFault(absl::StrCat("the stored item ", Quoted(key), " is damaged; put it again"));
}

absl::Status DecodeChange(const Row& row, int column, absl::string_view inventory_id, v1::Change& change) {
  LK_RETURN_IF_ERROR(Decode(row, column + 1, "history of", inventory_id, change));
  change.set_time(FormatMicros(row.Int(column)));
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
