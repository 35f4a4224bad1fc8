// Reading what saves have appended. Once written, only an erasure or a restore changes it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "combat/store/key.h"
#include "combat/store/stored.pb.h"
#include "common/postgres/connection.h"
#include "lairkeep/combat/v1/recording.pb.h"

namespace lairkeep::combat::store {

// Up to `limit` saved events after the sequence `after`; fewer if they pass `max_bytes`, or if the next are
// damaged.
absl::StatusOr<stored::EventList> ReadEvents(postgres::Connection& connection, const Key& key, int64_t after,
                                             int limit, size_t max_bytes);

// Those that have not been pruned, oldest first. Damaged ones are logged and left out.
absl::StatusOr<stored::AnswerList> ReadAnswers(postgres::Connection& connection, const Key& key);

enum class Parts { kRecording, kEvents, kAnswers };

// Shows `visit` each of a fight's rows of that table in order, with its revision or last sequence. It holds a
// few megabytes at a time, and stops at the first error.
absl::Status ForEachPart(postgres::Connection& connection, const Key& key, Parts table,
                         absl::FunctionRef<absl::Status(int64_t position, const std::string& part)> visit);

// The same for the whole recording, whose opening has revision 0. `part` is null if it cannot be read.
absl::Status ForEachRecordingPart(
    postgres::Connection& connection, const Key& key,
    absl::FunctionRef<absl::Status(int64_t revision, v1::Recording* part)> visit);

struct RecordingPage {
  v1::Recording recording;    // The first page has the boss and the set-up, and the last has the result.
  int64_t next_revision = 0;  // Where the next page starts; 0 if this is the last.
};

// The page that starts at `revision`, which is 0 for the first. It passes `max_bytes` only if it holds no
// more than one save. Nothing if there is no such fight.
absl::StatusOr<std::optional<RecordingPage>> ReadRecording(postgres::Connection& connection, const Key& key,
                                                           int64_t revision, size_t max_bytes);

}  // namespace lairkeep::combat::store
