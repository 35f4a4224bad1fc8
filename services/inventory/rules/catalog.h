#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "lairkeep/inventory/v1/item.pb.h"

namespace lairkeep::inventory {

// Ids match without regard to ASCII case.
inline std::string ItemKey(absl::string_view item_id) { return absl::AsciiStrToLower(item_id); }

struct Economy;

// The items at one version, and the economy. A copy shares them.
class Catalog {
 public:
  // Null if there is none. It lives as long as this catalogue does, unchanged.
  const v1::Item* Find(absl::string_view item_id) const {
    const auto found = items_.find(ItemKey(item_id));
    return found == items_.end() ? nullptr : found->second.get();
  }

  // The item's max_stack must be at least 1.
  void Put(v1::Item item) {
    auto& entry = items_[ItemKey(item.item_id())];
    entry = std::make_shared<const v1::Item>(std::move(item));
  }

  const auto& items_by_key() const { return items_; }
  int64_t version() const { return version_; }
  void set_version(int64_t version) { version_ = version; }

  // Null in a catalogue that did not come from the database.
  const Economy* economy() const { return economy_.get(); }
  void set_economy(std::shared_ptr<const Economy> economy) { economy_ = std::move(economy); }

 private:
  absl::flat_hash_map<std::string, std::shared_ptr<const v1::Item>> items_;
  int64_t version_ = 0;
  std::shared_ptr<const Economy> economy_;
};

}  // namespace lairkeep::inventory
