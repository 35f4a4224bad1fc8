#include "tools/inspect/tables.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "common/base/text.h"
#include "common/text/table.h"
#include "inventory/rules/attributes.h"
#include "inventory/rules/identity.h"

namespace lairkeep::inventory {
namespace {

using TextTable = std::vector<TextRow>;

// "#id, bound to ana, expires 2027-03-01T12:00:00Z"
std::string Marks(const ItemIdentity& identity) {
  std::vector<std::string> marks;
  if (!identity.instance_id.empty()) marks.push_back(absl::StrCat("#", identity.instance_id));
  if (!identity.bound_to.empty()) marks.push_back(absl::StrCat("bound to ", identity.bound_to));
  if (!identity.expires_at.empty()) marks.push_back(absl::StrCat("expires ", identity.expires_at));
  return absl::StrJoin(marks, ", ");
}

std::string InFull(const ItemIdentity& identity) {
  return Describe(identity) + (identity.is_plain() ? "" : " (" + Marks(identity) + ")");
}

std::string Holding(const v1::ItemAmount& amount) {
  return amount.quantity() == 0 ? "empty" : absl::StrCat(amount.quantity(), " ", InFull(amount));
}

std::string RightsOf(const v1::Member& member) {
  return absl::StrJoin(member.rights(), ", ", [](std::string* out, int right) {
    absl::StrAppend(out, absl::AsciiStrToLower(absl::StripPrefix(v1::Right_Name(right), "RIGHT_")));
  });
}

void AddSettingsLines(const v1::Inventory& before, const v1::Inventory& after,
                      std::vector<std::string>& lines) {
  const auto named = [](const std::string& id) { return id.empty() ? "nobody" : id; };
  if (before.owner_id() != after.owner_id()) {
    lines.push_back(absl::StrCat("given from ", named(before.owner_id()), " to ", named(after.owner_id())));
  } else if (before.account_id() != after.account_id()) {
    lines.push_back("its owner joined the account " + after.account_id());
  }
  std::map<std::string, std::pair<std::string, std::string>> rights;
  for (const v1::Member& member : before.access()) rights[member.owner_id()].first = RightsOf(member);
  for (const v1::Member& member : after.access()) rights[member.owner_id()].second = RightsOf(member);
  for (const auto& [owner_id, both] : rights) {
    if (both.first != both.second)
      lines.push_back(absl::StrCat(owner_id, both.second.empty() ? " has no rights" : " may ", both.second));
  }
}

std::string FlowLine(const v1::Flow& flow) {
  const std::string items = absl::StrCat(flow.quantity(), " ", flow.item_id());
  // A player is not shown the other end, and an erasure removes it.
  const auto other = [&](const char* word) {
    return flow.other_inventory_id().empty() ? "" : word + flow.other_inventory_id();
  };
  switch (flow.kind()) {
    case v1::FLOW_KIND_SENT:
      return absl::StrCat("sent ", items, other(" to "));
    case v1::FLOW_KIND_RECEIVED:
      return absl::StrCat("received ", items, other(" from "));
    case v1::FLOW_KIND_ADDED:
      return "added " + items;
    case v1::FLOW_KIND_EXPIRED:
      return items + " expired";
    case v1::FLOW_KIND_MOVED_OUT:
      return "took along " + items;
    case v1::FLOW_KIND_MOVED_IN:
      return "brought along " + items;
    default:
      return "removed " + items;
  }
}

std::vector<std::string> ChangeLines(const v1::Change& change) {
  std::vector<std::string> lines;
  if (change.slot_count_before() == 0) {
    lines.push_back(absl::StrCat("created with ", change.slot_count_after(), " slots"));
  } else if (change.slot_count_before() != change.slot_count_after()) {
    lines.push_back(absl::StrCat("resized from ", change.slot_count_before(), " to ",
                                 change.slot_count_after(), " slots"));
  }
  if (change.deleted())
    lines.push_back(change.has_crossing() ? "left for the realm " + change.crossing().to_realm() : "deleted");
  if (!change.deleted() && change.has_crossing())
    lines.push_back("arrived from the realm " + change.crossing().from_realm());
  AddSettingsLines(change.settings_before(), change.settings_after(), lines);
  for (const v1::Flow& flow : change.flows()) lines.push_back(FlowLine(flow));
  for (const v1::SlotChange& slot : change.slots()) {
    lines.push_back(
        absl::StrCat("  slot ", slot.slot(), ": ", Holding(slot.before()), " -> ", Holding(slot.after())));
  }
  for (const v1::MailboxChange& entry : change.mailbox()) {
    lines.push_back(absl::StrCat("  mailbox: ", entry.before(), " -> ", entry.after(), " ", InFull(entry)));
  }
  return lines;
}

}  // namespace

std::string ShowInventory(const v1::Inventory& inventory) {
  std::string title = absl::StrCat(inventory.inventory_id(), ": version ", inventory.version(), ", ",
                                   inventory.stacks_size(), " of ", inventory.slot_count(), " slots used");
  if (!inventory.owner_id().empty()) absl::StrAppend(&title, ", owned by ", inventory.owner_id());
  if (!inventory.account_id().empty()) absl::StrAppend(&title, " of the account ", inventory.account_id());
  if (inventory.equipment()) absl::StrAppend(&title, ", equipment");
  if (inventory.escrow()) absl::StrAppend(&title, ", an offer's escrow");
  if (inventory.player_writable()) absl::StrAppend(&title, ", player-writable");
  if (!inventory.accepted_tags().empty())
    absl::StrAppend(&title, ", accepts ", absl::StrJoin(inventory.accepted_tags(), " or "));
  TextTable table = {{"SLOT", "ITEM", "QUANTITY", "ATTRIBUTES"}};
  const auto add = [&table](const std::string& place, const auto& held) {
    table.push_back({place, held.item_id(), absl::StrCat(held.quantity()),
                     absl::StrJoin(Sorted(held.attributes()), ", ", absl::PairFormatter("="))});
    std::string& details = table.back().back();
    if (!ItemIdentity(held).is_plain())
      absl::StrAppend(&details, details.empty() ? "(" : " (", Marks(held), ")");
  };
  for (const v1::Stack& stack : inventory.stacks()) add(absl::StrCat(stack.slot()), stack);
  for (const v1::ItemAmount& entry : inventory.mailbox()) add("mailbox", entry);
  std::string settings;
  for (const v1::SlotTags& tags : inventory.slot_tags())
    absl::StrAppend(&settings, "slot ", tags.slot(), " accepts ",
                    Printable(absl::StrJoin(tags.accepted_tags(), " or ")), "\n");
  for (const v1::Member& member : inventory.access())
    absl::StrAppend(&settings, Printable(member.owner_id()), " may ", RightsOf(member), "\n");
  return Printable(title) + "\n" + settings +
         (table.size() == 1 ? "" : FormatTable(std::move(table), OtherColumns::kLeft));
}

std::string ShowChanges(const std::vector<v1::Change>& changes) {
  TextTable table = {{"VERSION", "TIME (UTC)", "CALLER", "REQUEST", "REASON", "WHAT"}};
  for (const v1::Change& change : changes) {
    std::string time = change.time().substr(0, change.time().find('.'));
    std::replace(time.begin(), time.end(), 'T', ' ');
    std::vector<std::string> row = {absl::StrCat(change.version()), time, change.caller(),
                                    change.request_id(), change.reason()};
    for (std::string& line : ChangeLines(change)) {
      row.push_back(std::move(line));
      table.push_back(std::exchange(row, std::vector<std::string>(5)));
    }
  }
  return FormatTable(std::move(table), OtherColumns::kLeft);
}

bool Mentions(const v1::Change& change, const std::string& item_id) {
  const auto is_it = [&item_id](const auto& entry) {
    return absl::EqualsIgnoreCase(entry.item_id(), item_id);
  };
  return std::any_of(change.flows().begin(), change.flows().end(), is_it) ||
         std::any_of(change.mailbox().begin(), change.mailbox().end(), is_it) ||
         std::any_of(change.slots().begin(), change.slots().end(),
                     [&](const v1::SlotChange& slot) { return is_it(slot.before()) || is_it(slot.after()); });
}

}  // namespace lairkeep::inventory
