#include "inventory/rules/request_operations.h"

#include <type_traits>

namespace lairkeep::inventory {
namespace {

template <typename Request>
v1::Operation OnInventory(v1::OperationKind kind, const Request& request) {
  v1::Operation operation;
  operation.set_kind(kind);
  operation.set_inventory_id(request.inventory_id());
  operation.set_expected_version(request.expected_version());
  if constexpr (!std::is_same_v<Request, v1::CreateInventoryRequest>) {
    if (!request.expected_owner_id().empty()) operation.set_expected_owner_id(request.expected_owner_id());
  }
  return operation;
}

template <typename Request, typename Items>
v1::Operation OnItems(v1::OperationKind kind, const Request& request, const Items& items) {
  v1::Operation operation = OnInventory(kind, request);
  operation.set_item_id(items.item_id());
  operation.set_quantity(items.quantity());
  if (!items.attributes().empty()) *operation.mutable_attributes() = items.attributes();
  return operation;
}

template <typename Request, typename Items>
v1::Operation PickUpOf(const Request& request, const Items& items) {
  v1::Operation operation = OnItems(v1::OPERATION_KIND_ADD, request, items);
  if (!request.context().empty()) *operation.mutable_context() = request.context();
  operation.set_skip_conditions(request.skip_conditions());
  if (!items.expires_at().empty()) operation.set_expires_at(items.expires_at());
  return operation;
}

}  // namespace

v1::Operation ToOperation(const v1::PickUpItemRequest& request) {
  v1::Operation operation = PickUpOf(request, request);
  operation.set_overflow(request.overflow() == v1::OVERFLOW_UNSPECIFIED ? v1::OVERFLOW_LEAVE
                                                                        : request.overflow());
  return operation;
}

v1::Operation ToOperation(const v1::ConsumeItemRequest& request) {
  v1::Operation operation = OnItems(v1::OPERATION_KIND_REMOVE, request, request);
  operation.set_slot(request.slot());
  operation.set_any_attributes(request.any_attributes());
  operation.set_up_to(request.up_to());
  if (!request.instance_id().empty()) operation.set_instance_id(request.instance_id());
  return operation;
}

v1::Operation ToOperation(const v1::MoveItemRequest& request) {
  v1::Operation operation = OnInventory(v1::OPERATION_KIND_MOVE, request);
  operation.set_slot(request.from_slot());
  operation.set_to_slot(request.to_slot());
  operation.set_quantity(request.quantity());
  operation.set_overflow(v1::OVERFLOW_LEAVE);
  return operation;
}

v1::Operation ToOperation(const v1::ClaimMailboxRequest& request) {
  v1::Operation operation = OnInventory(v1::OPERATION_KIND_CLAIM, request);
  operation.set_item_id(request.item_id());
  return operation;
}

v1::Operation ToOperation(const v1::ResizeInventoryRequest& request) {
  v1::Operation operation = OnInventory(v1::OPERATION_KIND_RESIZE, request);
  operation.set_slot_count(request.slot_count());
  return operation;
}

v1::Operation ToOperation(const v1::DeleteInventoryRequest& request) {
  v1::Operation operation = OnInventory(v1::OPERATION_KIND_DELETE, request);
  operation.set_destroy_contents(true);
  return operation;
}

v1::Operation ToOperation(const v1::CreateInventoryRequest& request) {
  v1::Operation operation = OnInventory(v1::OPERATION_KIND_CREATE, request);
  operation.set_owner_id(request.owner_id());
  operation.set_slot_count(request.slot_count());
  *operation.mutable_accepted_tags() = request.accepted_tags();
  operation.set_player_writable(request.player_writable());
  operation.set_account_id(request.account_id());
  *operation.mutable_slot_tags() = request.slot_tags();
  operation.set_equipment(request.equipment());
  *operation.mutable_access() = request.access();
  return operation;
}

v1::Operation ToOperation(const v1::CreateInventoryRequest& request, const v1::ItemAmount& item) {
  v1::Operation operation = PickUpOf(request, item);
  operation.set_to_slot(item.slot());
  operation.set_instance_id(item.instance_id());
  operation.set_bound_to(item.bound_to());
  return operation;
}

}  // namespace lairkeep::inventory
