#pragma once

#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "inventory/rules/draft.h"

namespace lairkeep::inventory {

// One for each inventory of a request; empty if it is unchanged.
using Changes = std::vector<std::optional<v1::Change>>;

// The inventories of one request, which change together or not at all.
class Drafts {
 public:
  // An inventory that does not exist has only its id.
  Drafts(const Rulebook& rulebook, absl::Span<v1::Inventory* const> inventories) : rulebook_(rulebook) {
    drafts_.reserve(inventories.size());
    for (v1::Inventory* inventory : inventories) drafts_.emplace_back(*inventory, rulebook);
  }

  const Rulebook& rulebook() const { return rulebook_; }
  auto begin() { return drafts_.begin(); }
  auto end() { return drafts_.end(); }
  Draft& operator[](size_t index) { return drafts_[index]; }

  // Null if it is not among them.
  Draft* Find(absl::string_view id) {
    for (Draft& draft : drafts_) {
      if (draft.id() == id) return &draft;
    }
    return nullptr;
  }

  // Call one of these last. Who asked, and when, is for the caller to fill in.
  Changes Commit() {
    Changes changes;
    changes.reserve(drafts_.size());
    for (Draft& draft : drafts_) changes.push_back(draft.Commit());
    return changes;
  }
  void Revert() {
    for (Draft& draft : drafts_) draft.Revert();
  }

 private:
  const Rulebook& rulebook_;
  std::vector<Draft> drafts_;
};

}  // namespace lairkeep::inventory
