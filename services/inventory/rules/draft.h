#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "inventory/rules/attribute_budget.h"
#include "inventory/rules/contents.h"
#include "inventory/rules/rulebook.h"

namespace lairkeep::inventory {

// An inventory during one transaction. It copies each part whole before it first edits it: a slot, a mailbox
// entry, or all the other fields together. Commit() compares with those copies and Revert() puts them back.
// So neither names a field, and the cost of a change follows what was touched and not what is held.
class Draft {
 public:
  // A version of 0 stands for an inventory that does not exist. It must outlive the draft.
  Draft(v1::Inventory& inventory, const Rulebook& rulebook)
      : inventory_(&inventory),
        rulebook_(&rulebook),
        slot_budget_(inventory.stacks()),
        mail_budget_(inventory.mailbox()) {}

  const v1::Inventory& inventory() const { return *inventory_; }
  const Rulebook& rulebook() const { return *rulebook_; }
  const std::string& id() const { return inventory_->inventory_id(); }
  bool exists() const { return inventory_->slot_count() != 0; }
  // An error if it does not exist, or is deleted.
  absl::Status CheckLive() const;
  // The same, or if it is an escrow, or is not the owner's that the request's `field` names, if any.
  absl::Status CheckUsable(absl::string_view field = "", const std::string& owner_id = {}) const;
  // A new stack is opened only if its attributes fit. This catches what a patch or a swap adds.
  absl::Status CheckSize() const;
  const AttributeBudget<v1::Stack>& slot_budget() const { return slot_budget_; }
  const AttributeBudget<v1::ItemAmount>& mail_budget() const { return mail_budget_; }

  // Null unless they have been edited.
  const v1::Inventory* settings_before() const { return settings_before_ ? &*settings_before_ : nullptr; }
  const google::protobuf::RepeatedPtrField<v1::Flow>& flows() const { return flows_; }

  // For any field but the stacks and the mailbox.
  v1::Inventory& EditSettings();
  // It leaves out attributes with an empty value.
  void PutSlot(int slot, ItemIdentity identity, int64_t quantity);
  // The stack must be one of this inventory's. At 0 it is destroyed.
  void SetQuantity(const v1::Stack& stack, int64_t quantity);
  // To the entry that is Identical. `quantity` may be negative, down to what waits there.
  void AddMail(ItemIdentity identity, int64_t quantity);
  void NoteFlow(v1::FlowKind kind, const std::string& item_id, int64_t quantity,
                const std::string& other_id = {});
  void NoteCrossing(v1::Crossing crossing) { crossing_ = std::move(crossing); }

  const std::string& NewInstanceId();
  // Adds those given since the last call to the result.
  void ReportInstanceIds(v1::OperationResult& result);

  // Call one of these last. Commit raises the version and gives the change, or nothing if there is none.
  std::optional<v1::Change> Commit();
  void Revert();

 private:
  v1::Inventory CopySettings();

  v1::Inventory* inventory_;
  const Rulebook* rulebook_;
  std::optional<v1::Inventory> settings_before_;
  AttributeBudget<v1::Stack> slot_budget_;
  AttributeBudget<v1::ItemAmount> mail_budget_;
  std::map<int, v1::ItemAmount> slots_before_;
  std::map<std::string, v1::ItemAmount> mail_before_;
  google::protobuf::RepeatedPtrField<v1::Flow> flows_;
  std::optional<v1::Crossing> crossing_;
  std::vector<std::string> new_instance_ids_;
};

inline void NoteTransfer(Draft& from, Draft& to, const std::string& item_id, int64_t quantity) {
  from.NoteFlow(v1::FLOW_KIND_SENT, item_id, quantity, to.id());
  to.NoteFlow(v1::FLOW_KIND_RECEIVED, item_id, quantity, from.id());
}

}  // namespace lairkeep::inventory
