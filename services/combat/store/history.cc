#include "combat/store/history.h"

#include "combat/store/columns.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"

// The next rows' positions and parts, up to the one that brings their size to $4. Sizes are known without
// fetching the parts.
#define LK_PARTS_FROM(table, position)                                                                  \
  "SELECT place, part FROM (SELECT place, part, sum(octet_length(part)) OVER (ORDER BY place) AS bytes" \
  " FROM (SELECT " position " AS place, part FROM " table                                               \
  " WHERE realm = $1::text"                                                                             \
  " AND encounter_id = $2::text AND " position                                                          \
  " >= $3::bigint ORDER BY 1 LIMIT $5::bigint) next) sized"                                             \
  " WHERE bytes - octet_length(part) < $4::bigint ORDER BY place"

namespace lairkeep::combat::store {
namespace {

constexpr int64_t kMaxSavesPerPage = 20'000;
constexpr int64_t kPartBytesPerRead = 4 << 20;

constexpr Statement kReadEvents{LK_PARTS_FROM("combat.events", "last_sequence")};
constexpr Statement kReadCommands{LK_PARTS_FROM("combat.recording_parts", "revision")};
constexpr Statement kReadAnswerParts{LK_PARTS_FROM("combat.answers", "revision")};
constexpr Statement kReadAnswers{"SELECT part, revision FROM combat.answers" LK_THIS_FIGHT
                                 " ORDER BY revision"};
constexpr Statement kReadOpening{"SELECT opening FROM combat.encounters" LK_THIS_FIGHT};
constexpr Statement kReadRecordingFrame{
    "SELECT e.result, e.opening, CASE WHEN $3::bigint = 0 THEN b.text END FROM combat.encounters e"
    " JOIN combat.bosses b ON b.boss_id = e.boss_id AND b.version = e.boss_version"
    " WHERE e.realm = $1::text AND e.encounter_id = $2::text"};

std::string PlaceOf(const Key& key, absl::string_view position, int64_t number) {
  return absl::StrCat("encounter ", Quoted(key.id), " of realm ", Quoted(key.realm), ", ", position, " ",
                      number);
}

// Adds the saves that fit, and says where it stopped if more may follow.
absl::Status AddCommands(postgres::Connection& connection, const Key& key, int64_t revision, size_t max_bytes,
                         RecordingPage& page) {
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection.Run(kReadCommands, {key.realm, key.id, revision,
                                                     static_cast<int64_t>(max_bytes), kMaxSavesPerPage}));
  size_t bytes = page.recording.ByteSizeLong();
  for (const Row row : rows) {
    const bool empty = bytes == 0;
    bytes += row.View(1).size() / 2;  // It is in hexadecimal.
    if (!empty && bytes > max_bytes) {
      page.next_revision = row.Int(0);
      return absl::OkStatus();
    }
    LK_RETURN_IF_ERROR(Locate(MergeColumn(row, 1, page.recording), PlaceOf(key, "revision", row.Int(0))));
  }
  if (!rows.empty() && (bytes >= max_bytes || rows.size() == kMaxSavesPerPage)) {
    page.next_revision = rows[rows.size() - 1].Int(0) + 1;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<stored::EventList> ReadEvents(postgres::Connection& connection, const Key& key, int64_t after,
                                             int limit, size_t max_bytes) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadEvents, {key.realm, key.id, after + 1,
                                                                    static_cast<int64_t>(max_bytes), limit}));
  stored::EventList page;
  size_t bytes = 0;
  for (const Row row : rows) {
    stored::EventList saved;
    if (const absl::Status read = MergeColumn(row, 1, saved); !read.ok()) {
      if (!page.events().empty()) return page;
      return Locate(read, PlaceOf(key, "up to sequence", row.Int(0)));
    }
    for (v1::Event& event : *saved.mutable_events()) {
      if (event.sequence() <= after) continue;
      if (page.events_size() == limit || bytes >= max_bytes) return page;
      bytes += event.ByteSizeLong();
      *page.add_events() = std::move(event);
    }
  }
  return page;
}

absl::StatusOr<stored::AnswerList> ReadAnswers(postgres::Connection& connection, const Key& key) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadAnswers, {key.realm, key.id}));
  stored::AnswerList answers;
  for (const Row row : rows) {
    stored::AnswerList saved;
    const absl::Status read = Locate(MergeColumn(row, 0, saved), PlaceOf(key, "revision", row.Int(1)));
    read.ok() ? answers.MergeFrom(saved) : LogError(read.message());
  }
  return answers;
}

absl::Status ForEachPart(postgres::Connection& connection, const Key& key, Parts table,
                         absl::FunctionRef<absl::Status(int64_t position, const std::string& part)> visit) {
  const Statement* const by_table[] = {&kReadCommands, &kReadEvents, &kReadAnswerParts};
  for (int64_t from = 0;;) {
    LK_ASSIGN_OR_RETURN(const Rows rows,
                        connection.Run(*by_table[static_cast<int>(table)],
                                       {key.realm, key.id, from, kPartBytesPerRead, kMaxSavesPerPage}));
    if (rows.empty()) return absl::OkStatus();
    for (const Row row : rows) LK_RETURN_IF_ERROR(visit(row.Int(0), row.Bytes(1)));
    from = rows[rows.size() - 1].Int(0) + 1;
  }
}

absl::Status ForEachRecordingPart(
    postgres::Connection& connection, const Key& key,
    absl::FunctionRef<absl::Status(int64_t revision, v1::Recording* part)> visit) {
  const auto parse = [&](int64_t revision, const std::string& bytes) {
    v1::Recording part;
    return visit(revision, part.ParseFromString(bytes) ? &part : nullptr);
  };
  LK_ASSIGN_OR_RETURN(const Rows opening, connection.Run(kReadOpening, {key.realm, key.id}));
  LK_RETURN_IF_ERROR(parse(0, opening.empty() ? "" : opening[0].Bytes(0)));
  return ForEachPart(connection, key, Parts::kRecording, parse);
}

absl::StatusOr<std::optional<RecordingPage>> ReadRecording(postgres::Connection& connection, const Key& key,
                                                           int64_t revision, size_t max_bytes) {
  std::optional<RecordingPage> page;
  LK_RETURN_IF_ERROR(connection.Snapshot([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const Rows frame, connection.Run(kReadRecordingFrame, {key.realm, key.id, revision}));
    if (frame.empty()) return absl::OkStatus();
    v1::Recording& recording = page.emplace().recording;
    if (revision == 0) {
      LK_RETURN_IF_ERROR(MergeColumn(frame[0], 1, recording));
      recording.set_boss_text(frame[0].Text(2));
    }
    LK_RETURN_IF_ERROR(AddCommands(connection, key, revision, max_bytes, *page));
    return page->next_revision == 0 ? MergeColumn(frame[0], 0, *recording.mutable_result())
                                    : absl::OkStatus();
  }));
  return page;
}

}  // namespace lairkeep::combat::store
