// What applying a folder would change, once all of it has been checked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/import/content_folder.h"
#include "tools/import/content_live.h"
#include "tools/import/import_plan.h"

namespace lairkeep::content {

struct TextChange {
  // Empty for the economy.
  std::string boss_id;
  std::string path;
  LiveText before;
  std::string text;
  // For a boss: the new economy drops the exchange that it names now.
  bool precedes_economy = false;
};

struct ContentPlan {
  bool empty() const { return items.items.empty() && !economy && bosses.empty(); }

  inventory::ImportPlan items;
  // The same items for as long as the old economy is live: none is newly retired, or has lost a tag that it
  // names.
  inventory::Items first_items;
  // Those of them that must then be put again.
  inventory::Items last_items;
  std::optional<TextChange> economy;
  std::vector<TextChange> bosses;

  // All are printable. With any error, the rest of the plan may be incomplete.
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
  // What the services have and the folder lacks. It stays as it is.
  std::vector<std::string> only_live;
};

// Names are checked in the content as it would be afterwards. One that is already broken is only a warning.
ContentPlan PlanContent(const ContentFolder& folder, const LiveContent& live);

}  // namespace lairkeep::content
