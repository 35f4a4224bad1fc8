#include "combat/store/request_ids.h"

#include "combat/store/columns.h"
#include "combat/store/stored.pb.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"

namespace lairkeep::combat::store {
namespace {

constexpr int kMarkRowsPerRead = 2'000;

constexpr Statement kReadMarks{"SELECT part, revision FROM combat.request_ids" LK_THIS_FIGHT
                               " AND revision > $3::bigint ORDER BY revision LIMIT $4::bigint"};

}  // namespace

absl::StatusOr<std::vector<uint64_t>> ReadMarks(postgres::Connection& connection, const Key& key) {
  std::vector<uint64_t> marks;
  for (int64_t revision = 0;;) {
    LK_ASSIGN_OR_RETURN(const Rows rows,
                        connection.Run(kReadMarks, {key.realm, key.id, revision, kMarkRowsPerRead}));
    for (const Row row : rows) {
      revision = row.Int(1);
      stored::MarkList list;
      if (MergeColumn(row, 0, list).ok()) {
        marks.insert(marks.end(), list.marks().begin(), list.marks().end());
      } else {
        LogError(absl::StrCat("cannot read the request ids of encounter ", Quoted(key.id), " of realm ",
                              Quoted(key.realm), ", revision ", revision));
      }
    }
    if (rows.size() < kMarkRowsPerRead) return marks;
  }
}

}  // namespace lairkeep::combat::store
