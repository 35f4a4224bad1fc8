// Reading a loot table from a file.
#pragma once

#include <vector>

#include "common/loot/table.h"
#include "common/yaml/field.h"

namespace lairkeep::loot {

// Its `quantity` and, if it is weighted, its `weight`.
inline void ReadEntry(yaml::Section& section, bool weighted, Entry& entry) {
  const yaml::Field quantity = section.Optional("quantity");
  if (const std::vector<yaml::Field> bounds = quantity.OneOrMore(2); !bounds.empty()) {
    entry.min = bounds.front().Integer(1, kMaxQuantity, 1);
    entry.max = bounds.back().Integer(1, kMaxQuantity, entry.min);
    if (entry.max < entry.min) quantity.Reject("must be [least, most], in that order");
  }
  if (weighted) entry.weight = section.Required("weight").Positive(kMaxWeight);
}

// `read_drop` takes an entry's field, and whether it is weighted.
template <typename Drop, typename ReadDrop>
Table<Drop> ReadTable(yaml::Section& section, ReadDrop read_drop) {
  Table<Drop> table;
  for (const yaml::Field& drop : section.Optional("guaranteed").List(yaml::kMaxListEntries))
    table.guaranteed.push_back(read_drop(drop, false));
  for (const yaml::Field& drop : section.Optional("weighted").List(yaml::kMaxListEntries))
    table.weighted.push_back(read_drop(drop, true));
  table.rolls = static_cast<int32_t>(section.Optional("rolls").Integer(0, kMaxRolls, 1));
  return table;
}

}  // namespace lairkeep::loot
