#include "combat/store/bosses.h"

#include <algorithm>

#include "combat/store/columns.h"
#include "common/base/status.h"

namespace lairkeep::combat::store {
namespace {

// Writers take turns, and readers never wait.
constexpr char kLockBosses[] = "LOCK TABLE combat.bosses IN SHARE ROW EXCLUSIVE MODE";
constexpr Statement kBossByRequest{
    "SELECT version, text = $3::text FROM combat.bosses WHERE boss_id = $1::text AND request_key = "
    "$2::bytea"};
constexpr Statement kCompareNewestBoss{
    "SELECT version, text = $2::text, is_built_in FROM combat.bosses WHERE boss_id = $1::text"
    " ORDER BY version DESC LIMIT 1"};
constexpr Statement kInsertBoss{
    "INSERT INTO combat.bosses (boss_id, version, name, text, is_built_in, request_key, created_at)"
    " VALUES ($1::text, $2::bigint, $3::text, $4::text, $5::bigint <> 0, $6::bytea, " LK_TIME("$7") ")"};
constexpr Statement kReadBoss{"SELECT boss_id, version, name, " LK_UTC(
    "created_at") ", text FROM combat.bosses"
                  " WHERE boss_id = $1::text AND $2::bigint IN (0, version) ORDER BY version DESC LIMIT 1"};
constexpr Statement kListBosses{"SELECT DISTINCT ON (boss_id) boss_id, version, name, " LK_UTC(
    "created_at") " FROM combat.bosses"
                  " WHERE boss_id > $1::text ORDER BY boss_id, version DESC LIMIT $2::bigint"};

v1::Boss ToBoss(const Row& row) {
  v1::Boss boss;
  boss.set_boss_id(row.Text(0));
  boss.set_version(row.Int(1));
  boss.set_name(row.Text(2));
  boss.set_create_time(row.Text(3));
  return boss;
}

absl::StatusOr<BossPut> PutLockedBoss(postgres::Connection& connection, const NewBoss& boss) {
  if (!boss.request_key.empty()) {
    LK_ASSIGN_OR_RETURN(const Rows same,
                        connection.Run(kBossByRequest, {boss.boss_id, boss.request_key, boss.text}));
    if (!same.empty())
      return BossPut{same[0].Bool(1) ? BossPut::kReplayed : BossPut::kRequestIdReused, same[0].Int(0)};
  }
  LK_ASSIGN_OR_RETURN(const Rows newest, connection.Run(kCompareNewestBoss, {boss.boss_id, boss.text}));
  const int64_t version = newest.empty() ? 0 : newest[0].Int(0);
  if (version > 0 && (newest[0].Bool(1) || (boss.built_in && !newest[0].Bool(2)))) {
    return BossPut{BossPut::kUnchanged, version};
  }
  // A restore may have lost versions that callers still know.
  const int64_t next = std::max(version + 1, connection.generation());
  LK_RETURN_IF_ERROR(connection
                         .Run(kInsertBoss, {boss.boss_id, next, boss.name, boss.text, int64_t{boss.built_in},
                                            boss.request_key, Micros(connection.now())})
                         .status());
  return BossPut{BossPut::kStored, next};
}

}  // namespace

absl::StatusOr<BossPut> PutBoss(postgres::Connection& connection, const NewBoss& boss) {
  BossPut put;
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_RETURN_IF_ERROR(connection.Script(kLockBosses).status());
    LK_ASSIGN_OR_RETURN(put, PutLockedBoss(connection, boss));
    return absl::OkStatus();
  }));
  return put;
}

absl::StatusOr<std::optional<v1::Boss>> ReadBoss(postgres::Connection& connection, const std::string& boss_id,
                                                 int64_t version) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadBoss, {boss_id, version}));
  if (rows.empty()) return std::nullopt;
  v1::Boss boss = ToBoss(rows[0]);
  boss.set_text(rows[0].Text(4));
  return boss;
}

absl::StatusOr<std::vector<v1::Boss>> ListBosses(postgres::Connection& connection, const std::string& after,
                                                 int limit) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kListBosses, {after, limit}));
  std::vector<v1::Boss> bosses;
  for (const Row row : rows) bosses.push_back(ToBoss(row));
  return bosses;
}

}  // namespace lairkeep::combat::store
