// A short boss file in a fight that has just been pulled, and what then happens in it as plain lists.
#pragma once

#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "combat/sim/limits.h"
#include "tests/combat/sim/common.h"

namespace lairkeep::combat::test {

using testing::AllOf;
using testing::Each;
using testing::Ge;
using testing::Le;
using testing::UnorderedElementsAre;

inline auto Between(double low, double high) { return AllOf(Ge(low), Le(high)); }

// A player on the floor, with more of its fields.
inline std::string Hero(const std::string& id, float x, float y, const std::string& fields) {
  return absl::StrCat(" players {player_id: '", id, "' inventory_id: 'bag' position {x: ", x, " y: ", y,
                      " z: 88} ", fields, "} ");
}

// The boss stands on the floor at the origin, and faces along X. Times are seconds since the first tick.
class Stage : public Arena {
 public:
  // Unless `text` says otherwise, the boss has 1,000 health and only picks a target, and players have
  // 100,000.
  explicit Stage(const std::string& text, const std::string& setup = OnFloor("ann", 200))
      : Arena(Completed(text), setup + " boss_position {z: 100}") {
    Tick();
  }

  Stage& Run(double seconds) {
    Tick(static_cast<int>(std::lround(seconds * kTicksPerSecond)));
    return *this;
  }

  void Move(const std::string& player_id, float x, float y = 0, float yaw = 0) {
    EXPECT_EQ(Input(absl::StrCat("POSE actor_id: '", player_id, "' position {x: ", x, " y: ", y,
                                 " z: 88} yaw: ", yaw)),
              "ACCEPTED");
  }

  // How far the player gets along X by its own pose, when it asks for this much.
  float Walk(const std::string& player_id, float distance) {
    const v1::Vector from = Actor(player_id).position();
    Input(absl::StrCat("POSE position {x: ", from.x() + distance, " y: ", from.y(), " z: ", from.z(), "}"),
          player_id);
    return std::round(Actor(player_id).position().x() - from.x());
  }

  std::string Attack(const std::string& player_id, const std::string& name, const std::string& more = "") {
    return Input(absl::StrCat("ATTACK actor_id: '", player_id, "' name: '", name, "' ", more));
  }

  std::string Dodge(const std::string& player_id) { return Input("DODGE actor_id: '" + player_id + "'"); }

  // The inventory gives it up at once.
  std::string Use(const std::string& player_id, const std::string& item_id, const std::string& more = "") {
    std::string verdict =
        Input(absl::StrCat("USE_ITEM actor_id: '", player_id, "' item_id: '", item_id, "' ", more));
    if (verdict != "PENDING") return verdict;
    const Outcome outcome = Apply(
        absl::StrCat("kind: COMMAND_KIND_ITEM_CONSUMED use_id: ", fight.PendingItemUses().at(0).use_id));
    return outcome.refund ? "REFUNDED" : "ACCEPTED";
  }

  // An empty name is any.
  std::vector<v1::Event> Named(v1::EventKind kind, const std::string& name) const {
    std::vector<v1::Event> found = All(kind);
    std::erase_if(found, [&](const v1::Event& event) { return !name.empty() && event.name() != name; });
    return found;
  }

  // Each time once, to a hundredth of a second.
  std::vector<double> Times(v1::EventKind kind, const std::string& name = "") const {
    std::set<double> times;
    for (const v1::Event& event : Named(kind, name))
      times.insert(std::round(static_cast<double>(event.tick() - 1) * 100 / kTicksPerSecond) / 100);
    return {times.begin(), times.end()};
  }

  std::vector<double> Gaps(v1::EventKind kind, const std::string& name = "") const {
    std::vector<double> gaps = Times(kind, name);
    for (size_t index = 1; index < gaps.size(); ++index)
      gaps[index - 1] = std::round((gaps[index] - gaps[index - 1]) * 100) / 100;
    EXPECT_GT(gaps.size(), 2U) << name;
    gaps.resize(gaps.empty() ? 0 : gaps.size() - 1);
    return gaps;
  }

  std::vector<std::string> Targets(v1::EventKind kind, const std::string& name = "") const {
    std::vector<std::string> targets;
    for (const v1::Event& event : Named(kind, name)) targets.push_back(event.target_id());
    return targets;
  }

  std::set<std::string> Victims(const std::string& name = "") const {
    const std::vector<std::string> targets = Targets(EVENT_KIND_DAMAGE, name);
    return {targets.begin(), targets.end()};
  }

  // "ann 100"
  std::vector<std::string> Blows(const std::string& name = "") const {
    std::vector<std::string> blows;
    for (const v1::Event& event : Named(EVENT_KIND_DAMAGE, name))
      blows.push_back(absl::StrCat(event.target_id(), " ", std::lround(event.amount())));
    return blows;
  }

  // "200,0"
  static std::string Spot(const v1::Vector& point) {
    return absl::StrCat(std::lround(point.x()), ",", std::lround(point.y()));
  }
  std::string Where(const std::string& actor_id) const { return Spot(Actor(actor_id).position()); }

  std::vector<std::string> Spots(v1::EventKind kind, const std::string& name = "") const {
    std::vector<std::string> spots;
    for (const v1::Event& event : Named(kind, name)) spots.push_back(Spot(event.position()));
    return spots;
  }

  int Stacks(const std::string& actor_id, const std::string& aura) const {
    const v1::Actor actor = Actor(actor_id);
    for (const v1::Aura& held : actor.auras()) {
      if (held.name() == aura) return held.stacks();
    }
    return 0;
  }

  float Threat(const std::string& player_id, const std::string& holder = "boss") const {
    const v1::Actor actor = Actor(holder);
    for (const v1::Threat& threat : actor.threat()) {
      if (threat.actor_id() == player_id) return threat.amount();
    }
    return 0;
  }

  // Drops the events so far.
  Stage& Forget() {
    events.Clear();
    return *this;
  }

 private:
  static std::string Completed(const std::string& text) {
    std::string whole = "id: stage\n" + text + "\n";
    for (const std::string part : {"boss: {health: 1000}", "players: {health: 100000}",
                                   "tree: {services: [detect: {radius: 9000, by: threat, interval: 0.1, "
                                   "tick_on_entry: true}], wait: 1}"}) {
      if (!absl::StrContains(whole, "\n" + part.substr(0, part.find(' ')))) whole += part + "\n";
    }
    return whole;
  }
};

// In a row ahead of the boss.
inline std::string Four() {
  return OnFloor("ann", 200) + OnFloor("bob", 300) + OnFloor("cat", 1000) + OnFloor("dan", 2000);
}

// One on each side of the boss, starting ahead of it and going round to its right.
inline std::string Around(float distance) {
  return OnFloor("ann", distance) + OnFloor("bob", 0, distance) + OnFloor("cat", -distance) +
         OnFloor("dan", 0, -distance);
}

}  // namespace lairkeep::combat::test
