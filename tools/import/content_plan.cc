#include "tools/import/content_plan.h"

#include <re2/re2.h>

#include <algorithm>
#include <memory>
#include <set>

#include "absl/strings/str_cat.h"
#include "common/base/canonical.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/read.h"
#include "inventory/rules/tags.h"
#include "tools/import/content_names.h"

namespace lairkeep::content {
namespace {

// Only the service knows which custom conditions were compiled into it.
absl::Status CheckItemsTogether(const inventory::Catalog& catalog, inventory::Items items) {
  for (inventory::v1::Item& item : items) {
    auto& conditions = *item.mutable_conditions();
    const auto is_custom = [](const auto& condition) {
      return condition.kind() == inventory::v1::CONDITION_KIND_CUSTOM;
    };
    conditions.erase(std::remove_if(conditions.begin(), conditions.end(), is_custom), conditions.end());
  }
  const absl::Status status = inventory::PlanUpdate(catalog, items, /*only_new=*/false, {}).status();
  // It counts only the items that change, so it is not the place in the file.
  static const RE2 position(R"(items\[\d+\])");
  std::string message(status.message());
  RE2::Replace(&message, position, "item");
  return {status.code(), message};
}

class ContentPlanner {
 public:
  ContentPlanner(const ContentFolder& folder, const LiveContent& live)
      : folder_(folder),
        live_(live),
        catalog_(live.catalog),
        old_bosses_(NamesOfBosses(live)),
        bosses_(old_bosses_) {
    if (auto stored = inventory::ReadStoredEconomy(live.economy.text).economy)
      old_economy_ = std::move(stored);
    economy_ = old_economy_;
  }

  ContentPlan Plan() && {
    const absl::Status items = folder_.items ? PlanItems(*folder_.items) : absl::OkStatus();
    if (!items.ok()) plan_.errors.push_back(Printable(items.message()));
    // Without the items, every new one would be reported as unknown.
    if (folder_.economy) PlanEconomy(*folder_.economy, items.ok() ? &catalog_ : nullptr);
    const bool names_are_known = plan_.errors.empty();
    for (const auto& [boss_id, file] : folder_.bosses) PlanBoss(boss_id, file);
    if (names_are_known) CheckNames();
    if (plan_.errors.empty()) OrderBosses();
    StageItems();
    NoteOnlyLive();
    return std::move(plan_);
  }

 private:
  absl::Status PlanItems(const ContentFile& file) {
    LK_ASSIGN_OR_RETURN(plan_.items, PlanItemsFile(file, live_.catalog, plan_.warnings));
    LK_RETURN_IF_ERROR(Locate(CheckItemsTogether(live_.catalog, plan_.items.items), file.path));
    for (const inventory::v1::Item& item : plan_.items.items) catalog_.Put(item);
    return absl::OkStatus();
  }

  void PlanEconomy(const ContentFile& file, const inventory::Catalog* catalog) {
    if (live_.economy.version != 0 && HasText(file, live_.economy.text)) return;
    const inventory::EconomyFile read = inventory::ReadEconomy(file.bytes, catalog);
    for (const yaml::Diagnostic& found : read.diagnostics)
      (found.warning ? plan_.warnings : plan_.errors).push_back(Printable(found.Format(file.path)));
    if (read.economy == nullptr) return;
    economy_ = read.economy;
    plan_.economy = {.path = file.path, .before = live_.economy, .text = PlainText(file.bytes)};
  }

  void PlanBoss(const std::string& boss_id, const ContentFile& file) {
    const auto live = live_.bosses.find(boss_id);
    const LiveText before = live == live_.bosses.end() ? LiveText() : live->second;
    if (HasText(file, before.text)) return;
    const combat::CompiledBoss boss = combat::CompileBoss(file.path, file.bytes);
    for (const combat::v1::Diagnostic& found : boss.diagnostics) {
      const bool warning = found.severity() == combat::v1::DIAGNOSTIC_SEVERITY_WARNING;
      (warning ? plan_.warnings : plan_.errors).push_back(Printable(combat::FormatDiagnostic(found)));
    }
    bosses_[boss_id] = BossNames::Of(boss);
    plan_.bosses.push_back({boss_id, file.path, before, PlainText(file.bytes)});
  }

  std::string PlaceOf(const std::string& boss_id) const {
    if (boss_id.empty() && folder_.economy) return Printable(folder_.economy->path);
    const auto file = folder_.bosses.find(boss_id);
    return file == folder_.bosses.end() ? "live, and not in the folder" : Printable(file->second.path);
  }

  void CheckNames() {
    const auto already = BrokenNames(live_.catalog, *old_economy_, old_bosses_);
    for (const auto& [problem, boss_id] : BrokenNames(catalog_, *economy_, bosses_)) {
      const bool is_old = already.contains(problem);
      (is_old ? plan_.warnings : plan_.errors)
          .push_back(absl::StrCat(PlaceOf(boss_id), is_old ? ": warning: " : ": error: ", problem));
    }
  }

  void OrderBosses() {
    for (TextChange& boss : plan_.bosses) {
      if (boss.before.version == 0) continue;
      const std::string& from = old_bosses_.at(boss.boss_id).exchange_id;
      const std::string& to = bosses_.at(boss.boss_id).exchange_id;
      boss.precedes_economy = old_economy_->Find(from) != nullptr && economy_->Find(from) == nullptr;
      if (!boss.precedes_economy || to.empty() || old_economy_->Find(to) != nullptr) continue;
      plan_.errors.push_back(
          absl::StrCat(PlaceOf(boss.boss_id), ": error: the boss changes from the exchange ", Quoted(from),
                       " to the new ", Quoted(to), ", and would have neither for a moment; keep ",
                       Quoted(from), " in the economy now, and remove it in a later apply"));
    }
  }

  void StageItems() {
    plan_.first_items = plan_.items.items;
    if (!plan_.economy) return;
    const std::set<std::string> named = TagsNamed(*old_economy_);
    for (inventory::v1::Item& item : plan_.first_items) {
      const inventory::v1::Item* old = live_.catalog.Find(item.item_id());
      if (old == nullptr) continue;
      inventory::v1::Item last = item;
      if (!old->retired()) item.set_retired(false);
      for (const std::string& tag : named) {
        if (inventory::HasTag(*old, tag) && !inventory::HasTag(item, tag)) item.add_tags(tag);
      }
      if (CanonicalBytes(item) != CanonicalBytes(last)) *plan_.last_items.Add() = std::move(last);
    }
  }

  void NoteOnlyLive() {
    const auto in_file = static_cast<size_t>(plan_.items.items.size()) + plan_.items.unchanged;
    if (const size_t all = catalog_.items_by_key().size(); all > in_file)
      plan_.only_live.push_back(absl::StrCat(all - in_file, all - in_file == 1 ? " item" : " items"));
    if (!folder_.economy && live_.economy.version != 0) plan_.only_live.emplace_back("the economy");
    for (const auto& [boss_id, boss] : live_.bosses) {
      if (!folder_.bosses.contains(boss_id)) plan_.only_live.push_back("the boss " + Quoted(boss_id));
    }
  }

  const ContentFolder& folder_;
  const LiveContent& live_;
  inventory::Catalog catalog_;
  std::shared_ptr<const inventory::Economy> old_economy_ = std::make_shared<inventory::Economy>();
  std::shared_ptr<const inventory::Economy> economy_;
  const NamesByBoss old_bosses_;
  NamesByBoss bosses_;
  ContentPlan plan_;
};

}  // namespace

ContentPlan PlanContent(const ContentFolder& folder, const LiveContent& live) {
  return ContentPlanner(folder, live).Plan();
}

}  // namespace lairkeep::content
