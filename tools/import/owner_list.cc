#include "tools/import/owner_list.h"

#include <algorithm>
#include <fstream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/text/decode.h"
#include "inventory/content/cells.h"

namespace lairkeep::inventory {
namespace {

constexpr size_t kMaxListLineBytes = 4 << 10;

std::string IdOnLine(absl::string_view line) {
  // Files that were joined keep their byte order marks, and DOS ends one with Ctrl-Z.
  line = Trim(absl::StripSuffix(absl::StripPrefix(line, "\xEF\xBB\xBF"), "\x1A"));
  // A spreadsheet writes the empty cells beside an id too.
  line = Trim(line.substr(0, line.find_last_not_of(",;") + 1));
  if (line.size() < 2 || line.front() != '"' || line.back() != '"') return std::string(line);
  return absl::StrReplaceAll(Trim(line.substr(1, line.size() - 2)), {{"\"\"", "\""}});
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadOwnerList(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  if (!in) return SystemError("cannot read " + path);
  std::vector<std::string> ids;
  const absl::Status read = DecodeLines(in, kMaxListLineBytes, [&](int64_t number, absl::string_view line) {
    const auto refuse = [number](absl::string_view why) {
      return absl::InvalidArgumentError(absl::StrCat("line ", number, ": ", why));
    };
    std::string id = IdOnLine(line);
    if (id.empty()) return absl::OkStatus();
    if (absl::StrContains(id, '\t')) return refuse("it has several columns; keep only the owners' ids");
    if (const absl::Status valid = CheckId("the owner's id", id); !valid.ok()) return refuse(valid.message());
    if (ids.size() == kMaxListedOwners)
      return refuse(absl::StrCat("the list passes the limit of ", kMaxListedOwners,
                                 " ids; split it, and give each part the same grant"));
    ids.push_back(std::move(id));
    return absl::OkStatus();
  });
  if (!read.ok()) return absl::InvalidArgumentError(absl::StrCat(path, ": ", read.message()));
  if (ids.empty()) return absl::InvalidArgumentError(path + " has no owners");
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

}  // namespace lairkeep::inventory
