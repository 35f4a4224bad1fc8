#include "combat/frames/replay_frames.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/strip.h"
#include "combat/frames/area_frames.h"
#include "combat/sim/actors.h"
#include "combat/sim/convert.h"

namespace lairkeep::combat::frames {
namespace {

constexpr int64_t kCurvePoints = 300;
constexpr size_t kTickBytes = 9;    // A tick's digits and two commas.
constexpr size_t kRoleBytes = 256;  // The names of an actor's tracks.
constexpr int kThreatsShown = 5;

int64_t Whole(float value) { return std::llround(value); }

// The page works the rest out from the tracks.
bool WorthLogging(const Event& event) {
  if (event.kind == v1::EVENT_KIND_ACTION_STARTED) return !sim::IsPlayer(event.actor);
  if (event.kind == v1::EVENT_KIND_ACTION_ENDED || event.kind == v1::EVENT_KIND_AREA_ENDED)
    return event.interrupted;
  return event.kind != v1::EVENT_KIND_MOVE_INTENT;
}

Json EventRow(const v1::Event& event) {
  Json row = {event.tick(),
              std::string(absl::StripPrefix(v1::EventKind_Name(event.kind()), "EVENT_KIND_")),
              event.actor_id(),
              event.target_id(),
              event.name(),
              event.kind() == v1::EVENT_KIND_LOOT ? Json(event.quantity()) : Figure(event.amount()),
              Whole(event.position().x()),
              Whole(event.position().y()),
              event.kind() == v1::EVENT_KIND_AURA_APPLIED ? event.stacks() : event.end_tick()};
  // One that lands with no telegraph is in no frame.
  if (event.kind() == v1::EVENT_KIND_BLAST) {
    row.push_back(AreaFacts(event.name(), event.actor_id(), event.target_id(), event.shape()));
    row.push_back(AreaPose(event.position(), event.yaw(), event.radius(), event.shape()));
  }
  return row;
}

// By what it is to those who are there at the start.
const char* KindOf(const sim::Box& box, const v1::Encounter& opening) {
  bool overhead = true;
  for (const v1::Actor& actor : opening.actors()) {
    const sim::Figure figure{sim::FromMessage(actor.position()), {actor.radius(), actor.half_height()}};
    if (box.Blocks(figure)) return "wall";
    overhead = overhead && box.min.z >= figure.centre.z + figure.shape.half_height;
  }
  return overhead ? "overhead" : "step";
}

// -1 for a player.
int CreatureOfActor(const Definition& definition, const v1::Actor& actor) {
  if (actor.kind() == v1::ACTOR_KIND_BOSS) return 0;
  for (int index = 1; actor.kind() == v1::ACTOR_KIND_ADD && index < std::ssize(definition.creatures);
       ++index) {
    if (definition.Text(definition.creatures[index].name) == actor.name()) return index;
  }
  return -1;
}

}  // namespace

ReplayFrames::ReplayFrames(const Definition& definition, const Fight& opening, Bounds bounds)
    : definition_(definition),
      bounds_(bounds),
      curve_step_(bounds.end_tick / kCurvePoints + 1),
      last_whole_tick_(bounds.from_tick) {
  opening.Describe(Detail::kFull, view_);
  for (const v1::Obstacle& box : view_.obstacles()) {
    obstacles_.push_back({Whole(box.min().x()), Whole(box.min().y()), Whole(box.max().x()),
                          Whole(box.max().y()), KindOf(sim::FromMessage(box), view_)});
  }
  PlotHealth();
  if (bounds_.from_tick == 0) Frame();
}

void ReplayFrames::Capture(const Fight& fight, const Events& events) {
  const int64_t tick = fight.tick();
  const bool rolling = tick >= bounds_.from_tick && !full_;
  const bool last = tick == bounds_.end_tick || fight.over();
  const bool plots = tick % curve_step_ == 0 || last;
  // What a command moves shows with the next tick, which spares a look at the fight for each of them.
  if ((rolling || plots) && (tick != view_.tick() || last)) {
    fight.Describe(Detail::kFull, view_);
    if (plots) PlotHealth();
    if (rolling) Frame();
  }
  if (rolling) Log(fight, events);
  if (rolling && !full_) last_whole_tick_ = tick;
}

bool ReplayFrames::Spend(const Json& value) {
  const size_t bytes = Embeddable(value).size() + kTickBytes;
  full_ = full_ || bytes > bounds_.bytes;
  if (!full_) bounds_.bytes -= bytes;
  return !full_;
}

void ReplayFrames::Set(Json& track, Json value) {
  if ((!track.empty() && track.back() == value) || !Spend(value)) return;
  track.push_back(view_.tick());
  track.push_back(std::move(value));
}

void ReplayFrames::Frame() {
  Set(phase_, view_.phase());
  FrameAreas();
  for (const v1::Actor& actor : view_.actors()) FrameActor(actor);
  std::erase_if(on_stage_, [&](const auto& entry) {
    Role& role = cast_[entry.second];
    const bool seen = std::exchange(role.seen, false);
    Set(role.tracks["present"], seen);
    return !seen;
  });
}

void ReplayFrames::FrameAreas() {
  std::map<int32_t, size_t> still_there;
  for (const v1::Hazard& hazard : view_.hazards()) {
    const auto known = areas_on_stage_.find(hazard.area_id());
    if (known == areas_on_stage_.end()) {
      Json facts = AreaFacts(hazard.name(), hazard.caster_id(), hazard.target_id(), hazard.shape());
      facts.update(
          {{"from", hazard.start_tick()}, {"lands", hazard.end_tick()}, {"to", 0}, {"pose", Json::array()}});
      if (!Spend(facts)) return;
      areas_.push_back(std::move(facts));
    }
    Json& area = areas_[still_there[hazard.area_id()] =
                            known == areas_on_stage_.end() ? areas_.size() - 1 : known->second];
    area["to"] = view_.tick();
    Set(area["pose"], AreaPose(hazard.position(), hazard.yaw(), hazard.radius(), hazard.shape()));
  }
  areas_on_stage_ = std::move(still_there);
}

void ReplayFrames::FrameActor(const v1::Actor& actor) {
  if (!roles_.contains(actor.actor_id())) {
    Json facts = {{"id", actor.actor_id()},
                  {"tree", CreatureOfActor(definition_, actor)},
                  {"radius", Figure(actor.radius())},
                  {"half_height", Figure(actor.half_height())},
                  {"class", actor.class_id()}};
    if (!Spend(facts) || !Spend(std::string(kRoleBytes, ' '))) return;
    roles_[actor.actor_id()] = cast_.size();
    cast_.push_back({.facts = std::move(facts)});
  }
  Role& role = cast_[on_stage_[actor.actor_id()] = roles_[actor.actor_id()]];
  role.seen = true;
  Set(role.tracks["pose"], {Whole(actor.position().x()), Whole(actor.position().y()), Whole(actor.yaw())});
  Set(role.tracks["health"], Figure(actor.health()));
  Set(role.tracks["max_health"], Figure(actor.max_health()));
  Set(role.tracks["z"], Whole(actor.position().z()));
  Json auras = Json::array();
  for (const v1::Aura& aura : actor.auras()) {
    const bool hostile = sim::IsAiName(aura.caster_id()) == (actor.kind() == v1::ACTOR_KIND_PLAYER);
    auras.push_back({aura.name(), aura.stacks(), hostile});
  }
  Set(role.tracks["auras"], std::move(auras));
  Set(role.tracks["shielded"], actor.untargetable() || actor.immune());
  Set(role.tracks["action"], actor.action());
  Set(role.tracks["dodging"], actor.dodging());
  if (actor.kind() != v1::ACTOR_KIND_PLAYER) FrameMind(actor, role);
}

void ReplayFrames::FrameMind(const v1::Actor& actor, Role& role) {
  Json boxes = Json::array();
  for (const v1::HitBox& box : actor.hit_boxes()) {
    boxes.push_back({Whole(box.start().x()), Whole(box.start().y()), Whole(box.end().x()),
                     Whole(box.end().y()), Whole(box.radius())});
  }
  Json path = Json::array();
  for (const v1::TreeNode& node : actor.active_path()) path.push_back(node.index());
  Json threat = Json::array();
  for (int rank = 0; rank < std::min(actor.threat_size(), kThreatsShown); ++rank)
    threat.push_back(Json::array({actor.threat(rank).actor_id(), Whole(actor.threat(rank).amount())}));
  Json route = Json::array();
  for (const v1::Vector& corner : actor.route()) route.push_back({Whole(corner.x()), Whole(corner.y())});
  Json parts = Json::array();
  for (const v1::Part& part : actor.parts()) {
    if (part.breaks_at() > 0)
      parts.push_back({part.name(), Whole(100 - 100 * part.damage() / part.breaks_at())});
  }
  Set(role.tracks["route"], std::move(route));
  Set(role.tracks["parts"], std::move(parts));
  Set(role.tracks["boxes"], std::move(boxes));
  Set(role.tracks["path"], std::move(path));
  Set(role.tracks["threat"], std::move(threat));
  Set(role.tracks["target"], actor.target_id());
  Set(role.tracks["reach"], Whole(actor.next_hit_reach()));
  role.blackboard.resize(definition_.keys.size());
  for (size_t key = 0; key < definition_.keys.size(); ++key)
    Set(role.blackboard[key], actor.blackboard().at(definition_.keys[key].name));
}

void ReplayFrames::Log(const Fight& fight, const Events& events) {
  for (const NodeRun& run : events.node_runs) {
    if (!Spend(run.node) || (!node_runs_.contains(run.actor) && !Spend(std::string(kRoleBytes, ' ')))) return;
    node_runs_[run.actor].push_back(fight.tick());
    node_runs_[run.actor].push_back(run.node);
  }
  google::protobuf::RepeatedPtrField<v1::Event> messages;
  fight.Describe(events, messages);
  for (int index = 0; index < messages.size(); ++index) {
    if (!WorthLogging(events.list[index])) continue;
    if (Json row = EventRow(messages[index]); Spend(row)) events_.push_back(std::move(row));
  }
}

void ReplayFrames::PlotHealth() {
  for (const v1::Actor& actor : view_.actors()) {
    if (actor.kind() == v1::ACTOR_KIND_ADD) continue;
    Json& curve = curves_.try_emplace(actor.actor_id(), Json::array()).first->second;
    if (curve.empty() || curve[curve.size() - 2] != view_.tick())
      curve.insert(curve.end(), {view_.tick(), 0});
    curve.back() = Whole(actor.health() / actor.max_health() * 1000);
  }
}

Json ReplayFrames::Finish() && {
  Json actors = Json::array();
  for (Role& role : cast_) {
    role.facts["tracks"] = std::move(role.tracks);
    role.facts["blackboard"] = std::move(role.blackboard);
    actors.push_back(std::move(role.facts));
  }
  Json node_runs = Json::array();
  for (auto& [id, runs] : node_runs_)
    node_runs.push_back(Json::array({sim::AiNameOf(definition_, id), std::move(runs)}));
  Json keys = Json::array();
  for (const sim::Key& key : definition_.keys) keys.push_back(key.name);
  Json curves = Json::array();
  for (auto& [id, curve] : curves_) curves.push_back({{"id", id}, {"permille", std::move(curve)}});
  return {{"from", bounds_.from_tick},
          {"to", last_whole_tick_},
          {"end", view_.tick()},
          {"status",
           std::string(absl::StripPrefix(v1::EncounterStatus_Name(view_.status()), "ENCOUNTER_STATUS_"))},
          {"obstacles", std::move(obstacles_)},
          {"keys", std::move(keys)},
          {"actors", std::move(actors)},
          {"phase", std::move(phase_)},
          {"areas", std::move(areas_)},
          {"events", std::move(events_)},
          {"node_runs", std::move(node_runs)},
          {"curves", std::move(curves)}};
}

}  // namespace lairkeep::combat::frames
