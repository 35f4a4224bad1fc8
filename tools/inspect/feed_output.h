// The two things that a follower of the feed writes: its lines, and its cursor.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"
#include "tools/inspect/feed.h"

namespace lairkeep::inventory::follow {

// Writes the page to standard output, and to the disk if that is a file. Its last line has the page's cursor.
// False if the reader has gone, or if the user asks to stop while the reader takes nothing.
absl::StatusOr<bool> WriteFeedPage(const v1::ListRealmChangesResponse& page, const AwaitStop& await_stop);

// Whether standard output is a pipe that nobody reads any more.
bool FeedReaderIsGone();

// Empty if the file is missing or empty. It is an error if it could not be saved later.
absl::StatusOr<std::string> LoadCursor(const std::string& path);
absl::Status SaveCursor(const std::string& path, const std::string& cursor);

}  // namespace lairkeep::inventory::follow
