#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "inventory/rules/contents.h"

namespace lairkeep::test {

// "[5 potion, -, 1 sword {fire=3} #id1 of ann] mail [2 gem until 2027-01-01T00:01:00Z]"
inline std::string Slots(const inventory::v1::Inventory& bag) {
  const auto show = [](const auto& held) {
    const auto mark = [](const char* sign, const std::string& text) {
      return text.empty() ? "" : sign + text;
    };
    // An id that the service made up is shown as "#".
    return absl::StrCat(held.quantity(), " ", inventory::Describe(held.item_id(), held.attributes()),
                        held.instance_id().size() == 32 ? " #" : mark(" #", held.instance_id()),
                        mark(" of ", held.bound_to()), mark(" until ", held.expires_at()));
  };
  std::vector<std::string> slots(bag.slot_count(), "-"), mail;
  for (const auto& stack : bag.stacks()) slots.at(stack.slot() - 1) = show(stack);
  for (const auto& entry : bag.mailbox()) mail.push_back(show(entry));
  return "[" + absl::StrJoin(slots, ", ") + "]" +
         (mail.empty() ? "" : " mail [" + absl::StrJoin(mail, ", ") + "]");
}

}  // namespace lairkeep::test
