#include "tools/import/content_export.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/base/files.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/read.h"
#include "tools/import/content_folder.h"
#include "tools/import/items_json.h"

namespace lairkeep::content {
namespace {

// Whether importing the table into an empty service would give this very catalogue.
absl::StatusOr<bool> TableHoldsAll(const ContentFile& table, const inventory::Catalog& catalog) {
  std::vector<std::string> warnings;
  LK_ASSIGN_OR_RETURN(inventory::ImportPlan alone, PlanItemsFile(table, {}, warnings));
  LK_ASSIGN_OR_RETURN(const inventory::ImportPlan over, PlanItemsFile(table, catalog, warnings));
  const inventory::ImportPlan whole = inventory::PlanWholeItems(catalog, std::move(alone.items));
  return over.items.empty() && whole.items.empty() &&
         std::cmp_equal(whole.unchanged, catalog.items_by_key().size());
}

// An id may hold anything, such as "../". `taken` is in lower case, since a checkout may not tell cases
// apart.
std::string NewBossPath(const std::filesystem::path& folder, std::string boss_id,
                        std::set<std::string>& taken) {
  std::ranges::replace_if(boss_id, [](unsigned char c) { return !absl::ascii_isalnum(c) && c != '-'; }, '_');
  for (int number = 1;; ++number) {
    std::string path =
        folder / "bosses" / absl::StrCat(boss_id, number == 1 ? "" : absl::StrCat("-", number), ".yaml");
    if (taken.insert(absl::AsciiStrToLower(path)).second) return path;
  }
}

absl::StatusOr<std::vector<ContentFile>> FilesToWrite(const LiveContent& live,
                                                      const std::filesystem::path& path,
                                                      const ContentFolder& folder) {
  std::vector<ContentFile> files;
  const auto offer = [&](const std::optional<ContentFile>& old, const std::string& new_path,
                         std::string text) {
    if (!old || !HasText(*old, text)) files.push_back({old ? old->path : new_path, std::move(text)});
  };
  if (!folder.items || inventory::IsItemsJson(folder.items->bytes)) {
    offer(folder.items, path / "items.json", inventory::WriteItemsJson(live.catalog));
  } else if (!TableHoldsAll(*folder.items, live.catalog).value_or(false)) {
    return absl::FailedPreconditionError(folder.items->path +
                                         " is not from an export, and differs from the catalogue; move it "
                                         "away to get an items.json, or export to another folder");
  }
  if (live.economy.version != 0) offer(folder.economy, path / "economy.yaml", live.economy.text);
  std::set<std::string> taken;
  for (const auto& [boss_id, file] : folder.bosses) taken.insert(absl::AsciiStrToLower(file.path));
  for (const auto& [boss_id, boss] : live.bosses) {
    const auto old = folder.bosses.find(boss_id);
    old == folder.bosses.end() ? offer(std::nullopt, NewBossPath(path, boss_id, taken), boss.text)
                               : offer(old->second, "", boss.text);
  }
  return files;
}

absl::Status CheckReplaceable(const std::vector<ContentFile>& files, const ContentFolder& folder) {
  for (const ContentFile& file : files) {
    std::error_code ignored;
    if (std::filesystem::is_symlink(file.path, ignored))
      return absl::FailedPreconditionError(file.path +
                                           " is a link, which an export would replace with a file");
    if (file.bytes.size() > inventory::kMaxItemsJsonBytes)
      return absl::FailedPreconditionError(
          absl::StrCat(file.path, " would pass the limit of ", inventory::kMaxItemsJsonBytes, " bytes"));
    if (folder.economy && file.path == folder.economy->path &&
        inventory::ReadStoredEconomy(folder.economy->bytes).economy == nullptr)
      return absl::FailedPreconditionError(
          file.path +
          " is not a valid economy, so it may be something else or an unfinished edit; move it away first");
  }
  return absl::OkStatus();
}

absl::Status MakeFolder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  return error ? absl::FailedPreconditionError(
                     absl::StrCat("cannot create the folder ", path.string(), ": ", error.message()))
               : absl::OkStatus();
}

}  // namespace

absl::Status ExportContent(const LiveContent& live, const std::string& path, bool with_bosses,
                           std::ostream& out) {
  LK_RETURN_IF_ERROR(MakeFolder(path));
  LK_ASSIGN_OR_RETURN(const ContentFolder folder, ReadContentFolder(path, with_bosses));
  LK_ASSIGN_OR_RETURN(const std::vector<ContentFile> files, FilesToWrite(live, path, folder));
  LK_RETURN_IF_ERROR(CheckReplaceable(files, folder));
  for (const ContentFile& file : files) {
    LK_RETURN_IF_ERROR(MakeFolder(std::filesystem::path(file.path).parent_path()));
    LK_RETURN_IF_ERROR(WriteFile(file.path, file.bytes));
    out << "wrote " << Printable(file.path) << '\n';
  }
  if (folder.economy && live.economy.version == 0)
    out << "kept " << Printable(folder.economy->path) << ", though the service has no economy\n";
  for (const auto& [boss_id, file] : folder.bosses) {
    if (!live.bosses.contains(boss_id))
      out << "kept " << Printable(file.path) << ", though the service has no such boss\n";
  }
  out << "exported: items " << live.catalog.items_by_key().size() << ", bosses " << live.bosses.size()
      << ", files written " << files.size() << '\n';
  return absl::OkStatus();
}

}  // namespace lairkeep::content
