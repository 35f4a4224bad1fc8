// A fight as the page's viewer reads it (web/replay/frames.js), in a bounded number of bytes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "combat/frames/json.h"
#include "combat/sim/fight.h"

namespace lairkeep::combat::frames {

// Whatever changes is a track: [tick, value, tick, value, ...], with an entry only where it does change.
// Every tick is exact, so a replay that runs out of bytes stops there instead of skipping.
class ReplayFrames {
 public:
  struct Bounds {
    int64_t from_tick = 0;
    int64_t end_tick = 0;  // The fight's last.
    size_t bytes = 0;
  };

  // `opening` is the fight before its first step. The definition must outlive the replay.
  ReplayFrames(const Definition& definition, const Fight& opening, Bounds bounds);

  // After each step, as a ReplayObserver.
  void Capture(const Fight& fight, const Events& events);

  // It has run out of bytes.
  bool full() const { return full_; }

  Json Finish() &&;

 private:
  struct Role {
    Json facts;
    std::map<std::string, Json> tracks;
    std::vector<Json> blackboard;  // A track for each key of the definition.
    bool seen = false;             // In this frame.
  };

  bool Spend(const Json& value);
  void Set(Json& track, Json value);
  void Frame();
  void FrameAreas();
  void FrameActor(const v1::Actor& actor);
  void FrameMind(const v1::Actor& actor, Role& role);
  void Log(const Fight& fight, const Events& events);
  void PlotHealth();

  const Definition& definition_;
  Bounds bounds_;
  const int64_t curve_step_;
  bool full_ = false;
  int64_t last_whole_tick_;
  v1::Encounter view_;
  std::vector<Role> cast_;                  // In order of appearance.
  std::map<std::string, size_t> roles_;     // By actor id.
  std::map<std::string, size_t> on_stage_;  // Those of them that were in the last frame.
  std::map<std::string, Json> curves_;      // The boss's and each player's health, over the whole fight.
  Json obstacles_ = Json::array();
  Json phase_;
  Json areas_ = Json::array();
  std::map<int32_t, size_t> areas_on_stage_;  // By their ids.
  Json events_ = Json::array();
  std::map<ActorId, Json> node_runs_;  // For each AI actor: [tick, node, ...].
};

}  // namespace lairkeep::combat::frames
