#include "inventory/store/sweep.h"

#include "common/base/status.h"

#include "inventory/rules/whole.h"
#include "inventory/store/derived_rows.h"
#include "inventory/store/mover.h"
#include "inventory/store/offer_commands.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kDuePerRound = 200;
// A move that is younger is left to the call that began it.
constexpr absl::Duration kMovePatience = absl::Seconds(2);

constexpr Statement kFindDue{R"sql(
  (SELECT 'inventory', realm, key FROM inventory.expiries WHERE due_micros <= $1::bigint ORDER BY due_micros LIMIT $3::bigint)
  UNION ALL
  (SELECT 'offer', realm, key FROM inventory.offers WHERE due_micros <> 0 AND due_micros <= $1::bigint ORDER BY due_micros LIMIT $3::bigint)
  UNION ALL
  (SELECT 'move', realm, key FROM inventory.moves WHERE left_micros NOT BETWEEN $2::bigint AND $4::bigint LIMIT $3::bigint))sql"};

class ExpireCommand final : public Command {
 public:
  explicit ExpireCommand(std::string inventory_id) : inventory_id_(std::move(inventory_id)) {}

  Locks NamedLocks() const override { return {{inventory_id_}}; }
  absl::Status Apply(const Workbench& bench) const override {
    if (bench.drafts[0].CheckLive().ok()) RemoveExpired(bench.drafts[0]);
    NoteExpiry(bench.drafts[0].inventory(), bench.rows);
    return absl::OkStatus();
  }

 private:
  const std::string inventory_id_;
};

}  // namespace

absl::StatusOr<bool> SweepOnce(Connection& connection, Writer& writer) {
  LK_ASSIGN_OR_RETURN(const auto clock, ReadClock(connection));
  LK_ASSIGN_OR_RETURN(const Rows due,
                      connection.Run(kFindDue, {clock.jumped() ? 0 : absl::ToUnixMicros(clock.now),
                                                absl::ToUnixMicros(clock.now - kMovePatience), kDuePerRound,
                                                absl::ToUnixMicros(clock.now + kMovePatience)}));
  Writes writes;
  int64_t done = 0;
  absl::Status failure;
  const auto count = [&](const absl::Status& status) {
    done += status.ok() ? 1 : 0;
    // An offer whose maker is being erased goes with it.
    if (!absl::IsNotFound(status)) failure.Update(status);
  };
  for (const Row row : due) {
    if (row.View(0) == "move") {
      count(FinishMove(connection, writer, row.Text(1), row.Text(2)).status());
    } else {
      writes.push_back(SystemWrite(row.Text(1), "expired",
                                   row.View(0) == "offer" ? ExpireOfferCommand(row.Text(2))
                                                          : std::make_unique<ExpireCommand>(row.Text(2))));
      writes.back()->source = "expired";
    }
  }
  for (const auto& answer : writer.Await(std::move(writes))) count(answer.status());
  if (done >= kDuePerRound / 2) return true;
  LK_RETURN_IF_ERROR(failure);
  return false;
}

}  // namespace lairkeep::inventory
