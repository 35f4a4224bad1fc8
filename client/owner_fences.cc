#include "client/owner_fences.h"

#include <algorithm>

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

}  // namespace

void OwnerFences::Stamp(Message& request) const {
  if (fences_.empty()) return;
  auto* batch = dynamic_cast<inventory::v1::BatchTransactRequest*>(&request);
  if (batch == nullptr) return StampIn(RealmOf(request), request);
  for (auto& transaction : *batch->mutable_transactions()) StampIn(RealmOf(request), transaction);
}

void OwnerFences::StampIn(const std::string& realm, Message& write) const {
  const google::protobuf::Reflection& reflection = *write.GetReflection();
  const FieldDescriptor* field = write.GetDescriptor()->FindFieldByName("fences");
  if (field == nullptr || reflection.FieldSize(write, field) > 0) return;
  for (auto held = fences_.lower_bound({realm, ""}); held != fences_.end() && held->first.first == realm;
       ++held) {
    Message& entry = *reflection.AddMessage(&write, field);
    entry.GetReflection()->SetString(&entry, entry.GetDescriptor()->map_key(), held->first.second);
    entry.GetReflection()->SetInt64(&entry, entry.GetDescriptor()->map_value(), held->second);
    reflection.SetBool(&write, write.GetDescriptor()->FindFieldByName("ignore_unrelated_fences"), true);
  }
}

void OwnerFences::Note(const Message& request, const Message& response) {
  const auto* acquired = dynamic_cast<const inventory::v1::AcquireFenceResponse*>(&response);
  if (acquired == nullptr) return;
  const auto [entry, is_new] = fences_.try_emplace(
      {RealmOf(request), dynamic_cast<const inventory::v1::AcquireFenceRequest&>(request).owner_id()});
  entry->second = std::max(entry->second, acquired->fence());
  if (is_new) fenced_.push_back(entry->first);
  if (fenced_.size() > kMaxFences) Release(fenced_.front().first, fenced_.front().second);
}

void OwnerFences::Release(const std::string& realm, const std::string& owner_id) {
  const Key key{RealmOrDefault(realm), owner_id};
  if (fences_.erase(key) > 0) fenced_.erase(std::ranges::find(fenced_, key));
}

}  // namespace lairkeep::client
