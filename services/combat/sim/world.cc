#include "combat/sim/world.h"

#include <utility>

#include "combat/sim/hash.h"
#include "combat/sim/limits.h"

namespace lairkeep::combat::sim {

void World::Emit(Event event) {
  event.tick = state.tick;
  event.hit_tick = hit_tick;
  event.sequence = ++state.sequence;
  state.event_digest = DigestEvent(state, event);
  work.Charge(kWorkOfAnEvent * (1 + event.cues.count));
  events.list.push_back(event);
}

void World::Queue(Job job, int32_t line) {
  unsettled = true;
  if (jobs.size() - jobs_taken == kMaxQueuedLists) return work.Overflow(line);
  if (jobs_taken >= kMaxQueuedLists || jobs_taken == jobs.size())
    jobs.erase(jobs.begin(), jobs.begin() + static_cast<ptrdiff_t>(std::exchange(jobs_taken, 0)));
  job.hit_tick = hit_tick;
  jobs.push_back(job);
}

void World::Queue(EffectList list, const Scope& scope) {
  if (list.count > 0) Queue({.list = list, .scope = scope}, definition.effects[list.first].line);
}

Texts World::Keep(const std::string& text) {
  if (text.empty()) return {};
  events.texts.push_back(text);
  return {static_cast<uint32_t>(events.texts.size() - 1), 1, true};
}

Texts World::Keep(const google::protobuf::RepeatedPtrField<std::string>& texts) {
  const Texts kept{static_cast<uint32_t>(events.texts.size()), static_cast<uint16_t>(texts.size()), true};
  events.texts.insert(events.texts.end(), texts.begin(), texts.end());
  return kept;
}

}  // namespace lairkeep::combat::sim
