// The names by which the bosses, the economy and the items refer to each other.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "combat/content/compile.h"
#include "inventory/economy/economy.h"
#include "tools/import/content_live.h"

namespace lairkeep::content {

struct BossNames {
  // A boss that does not compile names nothing.
  static BossNames Of(const combat::CompiledBoss& boss);

  std::vector<std::string> item_ids;
  // Empty if it has none.
  std::string exchange_id;
};

// By boss id.
using NamesByBoss = std::map<std::string, BossNames>;

NamesByBoss NamesOfBosses(const LiveContent& live);

// The tags by which exchanges choose their costs and requirements.
std::set<std::string> TagsNamed(const inventory::Economy& economy);

// A printable sentence for each name that leads nowhere, with the boss that has it, or "" for the economy.
// The economy's item ids are left to ReadEconomy, which knows their lines.
std::map<std::string, std::string> BrokenNames(const inventory::Catalog& catalog,
                                               const inventory::Economy& economy, const NamesByBoss& bosses);

}  // namespace lairkeep::content
