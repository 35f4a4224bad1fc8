// The state and its events as the API's messages.
#pragma once

#include "combat/sim/fight.h"
#include "combat/sim/state.h"

namespace lairkeep::combat::sim {

void DescribeEncounter(const State& state, Detail detail, v1::Encounter& encounter);
void DescribeActors(const State& state, Detail detail, google::protobuf::RepeatedPtrField<v1::Actor>& actors);
void DescribeRules(const Definition& definition, v1::PlayerRules& message);
void DescribeTags(const Definition& definition, TagSet tags,
                  google::protobuf::RepeatedPtrField<std::string>& names);
void DescribeHazard(const State& state, const Hazard& hazard, v1::Hazard& message);
// `size` is the measure that grows.
void DescribeShape(const State& state, const AreaFacts& facts, ActorId causer, float size,
                   v1::AreaShape& shape);
void DescribeEvent(const State& state, const Events& events, const Event& event, v1::Event& message);
void DescribeLoot(const State& state, google::protobuf::RepeatedPtrField<v1::Loot>& loot);

}  // namespace lairkeep::combat::sim
