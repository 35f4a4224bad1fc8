#include "tools/demo/bag.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"

namespace lairkeep::combat {
namespace {

namespace bags = inventory::v1;

constexpr absl::Duration kStreamTimeout = absl::Seconds(20);

// "3 potion, 250 gold"
template <typename Amounts>
std::string ListOf(const Amounts& amounts) {
  return absl::StrJoin(amounts, ", ", [](std::string* out, const auto& amount) {
    absl::StrAppend(out, amount.quantity(), " ", amount.item_id());
  });
}

}  // namespace

absl::Status DemoBag::Create(const std::string& owner_id, const std::string& item_id, int64_t quantity) {
  bags::CreateInventoryRequest create;
  create.set_inventory_id(inventory_id_);
  create.set_owner_id(owner_id);
  create.set_reason("demo");
  create.set_source("starter_kit");
  bags::ItemAmount& item = *create.add_initial_items();
  item.set_item_id(item_id);
  item.set_quantity(quantity);
  LK_RETURN_IF_ERROR(client_.Call(create).status);
  const auto on_change = [this](const bags::Change& change) {
    if (!absl::StartsWith(change.reason(), "loot ")) return;
    loot_report_ =
        absl::StrCat("gains ", ListOf(change.flows()), "; now holds ", ListOf(mirror_->view().stacks()));
  };
  mirror_.emplace(client_, inventory_id_, client::MirrorCallbacks{.on_change = on_change});
  client_.PollUntil([this] { return mirror_->status().ok() || mirror_->closed(); }, kStreamTimeout);
  return mirror_->status();
}

std::optional<std::string> DemoBag::AwaitLoot() {
  client_.PollUntil([this] { return loot_report_ || mirror_->closed(); }, kStreamTimeout);
  return loot_report_;
}

}  // namespace lairkeep::combat
