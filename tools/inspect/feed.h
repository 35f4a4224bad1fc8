// Following a realm's feed, as JSON lines on standard output.
#pragma once

#include <functional>
#include <ostream>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/channel/endpoint.h"

namespace lairkeep::inventory::follow {

struct FeedOptions {
  Endpoint service;
  std::string realm = "default";
  // A cursor in the file comes before `cursor` and `from_now`, so that the same command resumes.
  std::string cursor_path;
  std::string cursor;
  bool from_now = false;
  bool until_caught_up = false;
  // Past a gap or a rewind.
  bool keep_going = false;
  absl::Duration outage_wait = absl::Hours(1);
};

enum class FeedEnd { kDone, kGap, kRewound };

// Waits for up to that long, and says whether the user has asked to stop.
using AwaitStop = std::function<bool(absl::Duration)>;

// SIGPIPE must be ignored. The cursor file never gets ahead of the lines that were written.
absl::StatusOr<FeedEnd> FollowFeed(const FeedOptions& options, const AwaitStop& await_stop,
                                   std::ostream& notes);

}  // namespace lairkeep::inventory::follow
