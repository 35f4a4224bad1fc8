#include "tools/import/content_folder.h"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "combat/content/compile.h"
#include "common/base/files.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/text/decode.h"
#include "common/yaml/limits.h"
#include "tools/import/import.h"
#include "tools/import/items_json.h"

namespace lairkeep::content {
namespace {

constexpr size_t kMaxFolderEntries = 10'000;

// Sorted, and without the hidden ones, such as an editor's locks.
template <typename Iterator>
absl::StatusOr<std::vector<std::filesystem::path>> ListFolder(const std::string& path) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  size_t seen = 0;
  for (Iterator entry(path, error); !error && entry != Iterator(); entry.increment(error)) {
    if (++seen > kMaxFolderEntries)
      return absl::InvalidArgumentError(
          absl::StrCat(path, " has more than the limit of ", kMaxFolderEntries, " files"));
    if (!absl::StartsWith(entry->path().filename().string(), ".")) {
      entries.push_back(entry->path());
    } else if constexpr (requires { entry.disable_recursion_pending(); }) {
      entry.disable_recursion_pending();
    }
  }
  if (error)
    return absl::InvalidArgumentError(absl::StrCat("cannot read the folder ", path, ": ", error.message()));
  std::ranges::sort(entries);
  return entries;
}

absl::Status RivalFiles(const std::string& first, const std::string& second, absl::string_view part) {
  return absl::InvalidArgumentError(
      absl::StrCat(first, " and ", second, " both hold ", part, "; keep one of them"));
}

absl::Status ReadPart(const std::string& path, size_t max_bytes, absl::string_view part,
                      std::optional<ContentFile>& file) {
  if (file) return RivalFiles(file->path, path, part);
  LK_ASSIGN_OR_RETURN(std::string bytes, ReadFile(path, max_bytes));
  file = {path, std::move(bytes)};
  return absl::OkStatus();
}

absl::Status ReadBossFiles(const std::string& path, std::map<std::string, ContentFile>& bosses) {
  LK_ASSIGN_OR_RETURN(const auto entries, ListFolder<std::filesystem::recursive_directory_iterator>(path));
  for (const std::filesystem::path& entry : entries) {
    const std::string extension = absl::AsciiStrToLower(entry.extension().string());
    if (extension != ".yaml" && extension != ".yml") continue;
    LK_ASSIGN_OR_RETURN(std::string bytes, ReadFile(entry, yaml::kMaxFileBytes));
    const combat::CompiledBoss boss = combat::CompileStoredBoss(entry.string(), bytes);
    if (boss.boss_id.empty()) return combat::StatusOf(boss);
    const auto [first, is_new] = bosses.emplace(boss.boss_id, ContentFile{entry, std::move(bytes)});
    if (!is_new) return RivalFiles(first->second.path, entry, "the boss " + Quoted(boss.boss_id));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ContentFolder> ReadContentFolder(const std::string& path, bool with_bosses) {
  ContentFolder folder;
  LK_ASSIGN_OR_RETURN(const auto entries, ListFolder<std::filesystem::directory_iterator>(path));
  for (const std::filesystem::path& entry : entries) {
    const std::string name = absl::AsciiStrToLower(entry.filename().string());
    if (name == "items.csv" || name == "items.json")
      LK_RETURN_IF_ERROR(ReadPart(entry, inventory::kMaxItemsJsonBytes, "the items", folder.items));
    if (name == "economy.yaml" || name == "economy.yml")
      LK_RETURN_IF_ERROR(ReadPart(entry, yaml::kMaxFileBytes, "the economy", folder.economy));
    if (name == "bosses" && with_bosses) LK_RETURN_IF_ERROR(ReadBossFiles(entry, folder.bosses));
  }
  return folder;
}

absl::StatusOr<inventory::ImportPlan> PlanItemsFile(const ContentFile& file,
                                                    const inventory::Catalog& catalog,
                                                    std::vector<std::string>& warnings) {
  if (inventory::IsItemsJson(file.bytes)) {
    absl::StatusOr<inventory::Items> items = inventory::ReadItemsJson(file.bytes);
    if (!items.ok()) return Locate(items.status(), file.path);
    return inventory::PlanWholeItems(catalog, *std::move(items));
  }
  absl::StatusOr<inventory::ItemFile> table =
      inventory::ReadItemFile(file.bytes, {.columns = {.is_property = inventory::IsPropertyOf(catalog)}});
  if (!table.ok()) {
    const bool names_flag = absl::StrContains(table.status().message(), " --");
    return absl::InvalidArgumentError(absl::StrCat(
        Locate(table.status(), file.path).message(),
        names_flag ? " (only `items import` has such flags; here, give the table the usual headings)" : ""));
  }
  for (const std::string& warning : table->warnings)
    warnings.push_back(Printable(file.path) + ": " + warning);
  return inventory::PlanImport(catalog, std::move(table->items));
}

std::string PlainText(absl::string_view bytes) {
  return absl::StrReplaceAll(DecodeText(bytes).text, {{"\r\n", "\n"}});
}

bool HasText(const ContentFile& file, absl::string_view text) {
  return file.bytes == text ||
         (DecodeText(file.bytes).problem.empty() && PlainText(file.bytes) == PlainText(text));
}

}  // namespace lairkeep::content
