#include "combat/store/erasure.h"

#include <utility>

#include "combat/store/columns.h"
#include "combat/store/pruning.h"
#include "common/base/status.h"

#define LK_PUT_PARTS(table, position)                             \
  "INSERT INTO " table                                            \
  " SELECT r.realm, $2::text, t.* FROM combat.realms r,"          \
  " unnest($3::bigint[], $4::bytea[]) t WHERE r.realm = $1::text" \
  " ON CONFLICT (realm, encounter_id, " position ") DO UPDATE SET part = excluded.part"

namespace lairkeep::combat::store {
namespace {

constexpr int64_t kFightsPerSearch = 20;
constexpr int64_t kDeliveriesPerSearch = 1'000;
constexpr size_t kPartBytesPerWrite = 4 << 20;

// Events and answers come of commands, so they name nobody whom the recording does not.
constexpr Statement kSearchEncounters{
    "SELECT encounter_id, position($3::bytea IN opening) > 0 OR position($3::bytea IN state) > 0 OR"
    " (SELECT true FROM combat.recording_parts p WHERE p.realm = $1::text AND p.encounter_id = e.encounter_id"
    " AND position($3::bytea IN part) > 0 LIMIT 1)"
    " FROM (SELECT encounter_id, opening, state FROM combat.encounters WHERE realm = $1::text"
    " AND encounter_id > $2::text ORDER BY encounter_id LIMIT $4::bigint) e ORDER BY encounter_id"};
constexpr Statement kSearchDeliveries{
    "SELECT id, position($3::bytea IN delivery) > 0 FROM combat.deliveries"
    " WHERE realm = $1::text AND id > $2::text ORDER BY id LIMIT $4::bigint"};

constexpr Statement kReserveFight{
    "UPDATE combat.encounters SET reserved_until = now() + interval '2 seconds'" LK_THIS_FIGHT};
constexpr Statement kIsIdle{"SELECT lease_holder = '' OR closed_at IS NOT NULL OR " LK_MAY_BE_TAKEN(
    "$3") " FROM combat.encounters" LK_THIS_FIGHT};
constexpr Statement kReleaseFight{"UPDATE combat.encounters SET reserved_until = NULL" LK_THIS_FIGHT};

constexpr Statement kPutParts[] = {{LK_PUT_PARTS("combat.recording_parts", "revision")},
                                   {LK_PUT_PARTS("combat.events", "last_sequence")},
                                   {LK_PUT_PARTS("combat.answers", "revision")}};
constexpr Statement kReplaceFight{
    "UPDATE combat.encounters SET opening = $3::bytea, state = $4::bytea, result = $5::bytea,"
    " state_ids = $7::bytea,"
    " revision = revision + 1, epoch = greatest(epoch + 1, $6::bigint),"
    " skipped_to = greatest(epoch + 1, $6::bigint), skipped_from = 0,"
    " lease_holder = '', lease_until = now(), reserved_until = NULL" LK_THIS_FIGHT};
constexpr Statement kRemoveAnswers{"DELETE FROM combat.answers" LK_THIS_FIGHT};

absl::StatusOr<SearchPage> Search(postgres::Connection& connection, const Statement& statement, int64_t limit,
                                  const std::string& realm, const std::string& player_id,
                                  const std::string& after) {
  v1::Player player;
  player.set_player_id(player_id);
  // As any string field has it: after its one byte of tag, the length and the text.
  const std::string encoded = player.SerializeAsString().substr(1);
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(statement, {realm, after, encoded, limit}));
  SearchPage page;
  for (const Row row : rows) {
    page.last_id = row.Text(0);
    if (row.Bool(1)) page.found.push_back(page.last_id);
  }
  return page;
}

}  // namespace

absl::StatusOr<SearchPage> SearchEncounters(postgres::Connection& connection, const std::string& realm,
                                            const std::string& player_id, const std::string& after) {
  return Search(connection, kSearchEncounters, kFightsPerSearch, realm, player_id, after);
}

absl::StatusOr<SearchPage> SearchDeliveries(postgres::Connection& connection, const std::string& realm,
                                            const std::string& player_id, const std::string& after) {
  return Search(connection, kSearchDeliveries, kDeliveriesPerSearch, realm, player_id, after);
}

absl::StatusOr<bool> ReserveFight(postgres::Connection& connection, const Key& key) {
  LK_RETURN_IF_ERROR(connection.Run(kReserveFight, {key.realm, key.id}).status());
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection.Run(kIsIdle, {key.realm, key.id, Micros(connection.now())}));
  return rows.empty() || rows[0].Bool(0);
}

absl::Status ReleaseFight(postgres::Connection& connection, const Key& key) {
  return connection.Run(kReleaseFight, {key.realm, key.id}).status();
}

absl::Status PartWriter::Put(int64_t position, const std::string& part) {
  positions_.Add(position);
  parts_.Add(part);
  return parts_.encoded().size() < kPartBytesPerWrite ? absl::OkStatus() : Flush();
}

absl::Status PartWriter::Flush() {
  const Array positions = std::exchange(positions_, Array::OfBigint());
  const Array parts = std::exchange(parts_, Array::OfBytes());
  if (positions.size() == 0) return absl::OkStatus();
  return connection_.Run(kPutParts[static_cast<int>(table_)], {key_.realm, key_.id, positions, parts})
      .status();
}

absl::Status ReplaceFight(postgres::Connection& connection, const Key& key, const RewrittenFight& fight) {
  return connection
      .Run(kReplaceFight, {key.realm, key.id, fight.opening, fight.saved.state, fight.result,
                           connection.generation(), fight.saved.ids})
      .status();
}

absl::Status RemoveFight(postgres::Connection& connection, const Key& key) {
  LK_RETURN_IF_ERROR(DeleteFight(connection, key.realm, key.id));
  return connection.Run(kRemoveAnswers, {key.realm, key.id}).status();
}

}  // namespace lairkeep::combat::store
