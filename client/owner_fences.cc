#include "client/owner_fences.h"

#include <algorithm>
#include <set>
#include <vector>

#include "common/base/text.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::client {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::string RealmOf(const Message& request) {
  return RealmOrDefault(
      request.GetReflection()->GetString(request, request.GetDescriptor()->FindFieldByName("realm")));
}

// The inventories that a write names, and the owners that it names directly.
void CollectIds(const Message& write, std::vector<std::string>& inventory_ids,
                std::vector<std::string>& owner_ids) {
  const google::protobuf::Reflection& reflection = *write.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(write, &fields);
  for (const FieldDescriptor* field : fields) {
    const std::string& name = field->name();
    if (name == "inventory_id" || name == "to_inventory_id")
      inventory_ids.push_back(reflection.GetString(write, field));
    if (name == "owner_id") owner_ids.push_back(reflection.GetString(write, field));
    for (int i = 0; field->is_repeated() && i < reflection.FieldSize(write, field); ++i) {
      if (name == "inventory_ids") inventory_ids.push_back(reflection.GetRepeatedString(write, field, i));
      if (name == "operations")
        CollectIds(reflection.GetRepeatedMessage(write, field, i), inventory_ids, owner_ids);
    }
  }
}

}  // namespace

void OwnerFences::Stamp(Message& request) {
  if (fences_.empty()) return;
  auto* batch = dynamic_cast<inventory::v1::BatchTransactRequest*>(&request);
  if (batch == nullptr) return StampIn(RealmOf(request), request);
  for (auto& transaction : *batch->mutable_transactions()) StampIn(RealmOf(request), transaction);
}

void OwnerFences::StampIn(const std::string& realm, Message& write) {
  if (const auto* transaction = dynamic_cast<const inventory::v1::TransactRequest*>(&write)) {
    for (const inventory::v1::Operation& operation : transaction->operations()) {
      if (operation.kind() == inventory::v1::OPERATION_KIND_SET_OWNER)
        owners_.erase(Key(realm, operation.inventory_id()));
    }
  }
  const google::protobuf::Reflection& reflection = *write.GetReflection();
  const FieldDescriptor* field = write.GetDescriptor()->FindFieldByName("fences");
  if (field == nullptr || reflection.FieldSize(write, field) > 0) return;

  std::vector<std::string> inventory_ids, owner_ids;
  CollectIds(write, inventory_ids, owner_ids);
  bool knows_all = !inventory_ids.empty() || !owner_ids.empty();
  for (const std::string& id : inventory_ids) {
    const auto known = owners_.find({realm, id});
    known == owners_.end() ? static_cast<void>(knows_all = false) : owner_ids.push_back(known->second);
  }
  const auto add = [&](const std::string& owner_id, int64_t fence) {
    Message& entry = *reflection.AddMessage(&write, field);
    entry.GetReflection()->SetString(&entry, entry.GetDescriptor()->map_key(), owner_id);
    entry.GetReflection()->SetInt64(&entry, entry.GetDescriptor()->map_value(), fence);
    reflection.SetBool(&write, write.GetDescriptor()->FindFieldByName("ignore_unrelated_fences"), true);
  };
  if (knows_all && fences_.size() > kManyFences) {
    for (const std::string& owner_id : std::set(owner_ids.begin(), owner_ids.end())) {
      if (const auto held = fences_.find({realm, owner_id}); held != fences_.end())
        add(owner_id, held->second);
    }
    return;
  }
  for (auto held = fences_.lower_bound({realm, ""}); held != fences_.end() && held->first.first == realm;
       ++held)
    add(held->first.second, held->second);
}

void OwnerFences::Note(const Message& request, const Message& response) {
  if (const auto* acquired = dynamic_cast<const inventory::v1::AcquireFenceResponse*>(&response)) {
    const auto [entry, is_new] = fences_.try_emplace(
        {RealmOf(request), dynamic_cast<const inventory::v1::AcquireFenceRequest&>(request).owner_id()});
    entry->second = std::max(entry->second, acquired->fence());
    if (is_new) fenced_.push_back(entry->first);
    if (fenced_.size() > kMaxFences) Release(fenced_.front().first, fenced_.front().second);
  }
  if (fences_.size() <= kManyFences) return owners_.clear();
  const auto learn = [&](const Message& message) {
    const auto& seen = dynamic_cast<const inventory::v1::Inventory&>(message);
    if (owners_.size() == kMaxKnownInventories) owners_.clear();
    // One with no owner may be given to one at any time.
    if (!seen.owner_id().empty()) owners_[{RealmOf(request), seen.inventory_id()}] = seen.owner_id();
  };
  const google::protobuf::Reflection& reflection = *response.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(response, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->message_type() != inventory::v1::Inventory::descriptor()) continue;
    if (!field->is_repeated()) learn(reflection.GetMessage(response, field));
    for (int i = 0; field->is_repeated() && i < reflection.FieldSize(response, field); ++i)
      learn(reflection.GetRepeatedMessage(response, field, i));
  }
}

void OwnerFences::Release(const std::string& realm, const std::string& owner_id) {
  const Key key{RealmOrDefault(realm), owner_id};
  if (fences_.erase(key) > 0) fenced_.erase(std::ranges::find(fenced_, key));
}

}  // namespace lairkeep::client
