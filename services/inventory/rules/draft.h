#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "inventory/rules/attribute_budget.h"
#include "inventory/rules/contents.h"

namespace lairkeep::inventory {

// An inventory during one transaction. It edits the inventory in place and notes what it overwrote, so the
// cost of a change, or of taking it back, follows what was touched and not what is held.
class Draft {
 public:
  // A version of 0 stands for an inventory that does not exist. It must outlive the draft.
  explicit Draft(v1::Inventory& inventory)
      : inventory_(&inventory),
        slot_count_before_(inventory.slot_count()),
        was_deleted_(inventory.deleted()),
        slot_budget_(inventory.stacks()),
        mail_budget_(inventory.mailbox()) {}

  const v1::Inventory& inventory() const { return *inventory_; }
  const std::string& id() const { return inventory_->inventory_id(); }
  bool exists() const { return inventory_->slot_count() != 0; }
  const AttributeBudget<v1::Stack>& slot_budget() const { return slot_budget_; }
  const AttributeBudget<v1::ItemAmount>& mail_budget() const { return mail_budget_; }

  void Create(const v1::Operation& operation);
  void Resize(int slot_count) { inventory_->set_slot_count(slot_count); }
  void MarkDeleted() { inventory_->set_deleted(true); }
  // It leaves out attributes with an empty value.
  void PutSlot(int slot, const std::string& item_id, const Attributes& attributes, int64_t quantity);
  // The stack must be one of this inventory's. At 0 it is destroyed.
  void SetQuantity(const v1::Stack& stack, int64_t quantity);
  // To the entry with Equal attributes. `quantity` may be negative, down to what waits there.
  void AddMail(const std::string& item_id, const Attributes& attributes, int64_t quantity);
  void NoteFlow(v1::FlowKind kind, const std::string& item_id, int64_t quantity,
                const std::string& other_id = {});

  // Call one of these last. Commit raises the version and gives the change, or nothing if there is none.
  std::optional<v1::Change> Commit();
  void Revert();

 private:
  v1::Inventory* inventory_;
  int slot_count_before_;
  bool was_deleted_;
  AttributeBudget<v1::Stack> slot_budget_;
  AttributeBudget<v1::ItemAmount> mail_budget_;
  std::map<int, v1::ItemAmount> slots_before_;
  std::map<std::string, v1::ItemAmount> mail_before_;
  google::protobuf::RepeatedPtrField<v1::Flow> flows_;
};

}  // namespace lairkeep::inventory
