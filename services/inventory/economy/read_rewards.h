// Reading the parts of an economy file that name items.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/yaml/field.h"
#include "inventory/economy/economy.h"
#include "inventory/rules/catalog.h"

namespace lairkeep::inventory {

class RewardReader {
 public:
  // Reads the tables into the economy. The catalogue may be null.
  RewardReader(const yaml::Field& tables, const Catalog* catalog, yaml::Report& report, Economy& economy);

  std::string ReadItem(const yaml::Field& field) const;
  v1::Cost ReadCost(const yaml::Field& field, bool is_spent) const;
  Drop ReadDrop(const yaml::Field& field, bool weighted);

 private:
  struct Named {
    yaml::Field field;
    bool is_open = false;
    int index = Drop::kNoTable;
    int depth = 1;
  };

  int TableNamed(const yaml::Field& field);
  void ReadTable(const std::string& name, Named& named);
  void CheckPity(const yaml::Field& field, LootTable& table);

  const Catalog* catalog_;
  yaml::Report& report_;
  Economy& economy_;
  std::map<std::string, Named> tables_;
  std::vector<std::string> table_names_;
  std::vector<Named*> open_;
  int64_t odds_effort_ = 0;
};

}  // namespace lairkeep::inventory
