#include "tools/inspect/feed_output.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "common/base/files.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/json/writer.h"

namespace lairkeep::inventory::follow {
namespace {

constexpr size_t kMaxCursorFileBytes = 4 << 10;
constexpr int kStalledReaderMillis = 1'000;

std::string FeedLines(const v1::ListRealmChangesResponse& page) {
  std::string lines;
  for (int i = 0; i < page.changes_size(); ++i) {
    json::AppendMessage(page.changes(i), lines);
    if (i + 1 == page.changes_size()) {
      lines.back() = ',';
      lines += R"("cursor":)";
      json::AppendString(page.cursor(), lines);
      lines += '}';
    }
    lines += '\n';
  }
  return json::EscapeInvisible(std::move(lines));
}

}  // namespace

absl::StatusOr<bool> WriteFeedPage(const v1::ListRealmChangesResponse& page, const AwaitStop& await_stop) {
  const std::string lines = FeedLines(page);
  for (absl::string_view rest = lines; !rest.empty();) {
    pollfd output{.fd = STDOUT_FILENO, .events = POLLOUT};
    if (poll(&output, 1, kStalledReaderMillis) <= 0) {
      if (await_stop(absl::ZeroDuration())) return false;
      continue;
    }
    // A pipe takes this much whole and without blocking, so a kill cuts no line but a longer one.
    absl::string_view piece = rest.substr(0, PIPE_BUF);
    if (const size_t end = piece.rfind('\n'); end != piece.npos) piece = piece.substr(0, end + 1);
    const ssize_t written = write(STDOUT_FILENO, piece.data(), piece.size());
    if (written < 0 && errno == EPIPE) return false;
    if (written < 0 && errno != EAGAIN && errno != EINTR)
      return SystemError("cannot write to standard output");
    if (written > 0) rest.remove_prefix(static_cast<size_t>(written));
  }
  // Otherwise a power cut could keep the cursor and lose the lines. A pipe or a terminal gives EINVAL.
  if (!lines.empty() && fdatasync(STDOUT_FILENO) != 0 && errno != EINVAL && errno != EROFS)
    return SystemError("cannot write to standard output");
  return true;
}

bool FeedReaderIsGone() {
  pollfd output{.fd = STDOUT_FILENO};
  return poll(&output, 1, 0) > 0;
}

absl::StatusOr<std::string> LoadCursor(const std::string& path) {
  std::error_code ignored;
  const std::filesystem::file_status file = std::filesystem::symlink_status(path, ignored);
  std::string text;
  if (exists(file)) {
    if (!is_regular_file(file))
      return absl::InvalidArgumentError(path + " is not an ordinary file, and a cursor would replace it");
    LK_ASSIGN_OR_RETURN(text, ReadFile(path, kMaxCursorFileBytes));
  }
  std::string cursor(absl::StripAsciiWhitespace(text));
  if (!CheckText("", cursor, kMaxCursorFileBytes).ok())
    return absl::InvalidArgumentError(path + " does not hold a cursor");
  const std::filesystem::path folder = std::filesystem::absolute(path, ignored).parent_path();
  if (access(folder.c_str(), W_OK) != 0) return SystemError("cannot write " + path);
  return cursor;
}

absl::Status SaveCursor(const std::string& path, const std::string& cursor) {
  return WriteFile(path, cursor + "\n");
}

}  // namespace lairkeep::inventory::follow
