#include "client/fights.h"

#include <algorithm>

#include "common/base/clock.h"
#include "common/base/text.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::client {
namespace {

Fights::Key FightOf(const google::protobuf::Message& request) {
  const auto text = [&](const char* name) {
    return request.GetReflection()->GetString(request, request.GetDescriptor()->FindFieldByName(name));
  };
  return {text("realm"), text("encounter_id")};
}

}  // namespace

Fights::Key Fights::Normal(Key key) { return {RealmOrDefault(key.first), std::move(key.second)}; }

void Fights::StampFence(google::protobuf::Message& request) const {
  if (auto* batch = dynamic_cast<combat::v1::BatchSubmitInputsRequest*>(&request)) {
    for (auto& entry : *batch->mutable_entries()) StampFence(entry);
  }
  const google::protobuf::FieldDescriptor* field = request.GetDescriptor()->FindFieldByName("fence");
  if (field == nullptr || request.GetReflection()->HasField(request, field)) return;
  request.GetReflection()->SetInt64(&request, field, FenceOf(FightOf(request)));
}

int64_t Fights::FenceOf(Key key) const {
  const auto fence = fences_.find(Normal(std::move(key)));
  return fence == fences_.end() ? 0 : fence->second;
}

void Fights::StampInputs(google::protobuf::Message& request) const {
  auto* submit = dynamic_cast<combat::v1::SubmitInputsRequest*>(&request);
  const auto clock = submit == nullptr ? clocks_.end() : clocks_.find(Normal(FightOf(request)));
  if (clock == clocks_.end()) return;
  const auto tick = static_cast<int64_t>(clock->second->At(SteadyNow()));
  for (combat::v1::Input& input : *submit->mutable_inputs()) {
    const bool own = input.actor_id().empty() && input.kind() <= combat::v1::INPUT_KIND_USE_ITEM;
    if (own && input.tick() == 0) input.set_tick(tick);
  }
}

void Fights::Note(const google::protobuf::Message& request, const google::protobuf::Message& response) {
  const auto* acquired = dynamic_cast<const combat::v1::AcquireFenceResponse*>(&response);
  if (acquired == nullptr) return;
  const auto [entry, is_new] = fences_.try_emplace(Normal(FightOf(request)));
  entry->second = std::max(entry->second, acquired->fence());
  if (is_new) fenced_.push_back(entry->first);
  if (fenced_.size() <= kMaxFences) return;
  fences_.erase(fenced_.front());
  fenced_.pop_front();
}

void Fights::RemoveClock(Key key, const TickClock& clock) {
  const auto [first, end] = clocks_.equal_range(Normal(std::move(key)));
  clocks_.erase(std::find_if(first, end, [&](const auto& entry) { return entry.second == &clock; }));
}

}  // namespace lairkeep::client
