// A player that plays by itself, from what any client can see.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lairkeep/combat/v1/encounter.pb.h"

namespace lairkeep::combat {

// Pure: the same seed, views and events give the same inputs.
class Bot {
 public:
  // `skill`, from 0 to 1, is the chance that it reacts to each wind-up, telegraph and zone.
  Bot(std::string player_id, uint64_t seed, float skill);

  // Tells it of an event. Optional: it only learns that an item has run out, and stops asking for it.
  void Observe(const v1::Event& event);

  // What it does now, given a full or outward view. Call it every one to six ticks. Its moves stay within the
  // player's top speed, so the inputs may be sent by a server or as the player's own.
  std::vector<v1::Input> Act(const v1::Encounter& encounter);

  // Whether, at its last turn, it could neither use an attack nor find a way to where it could.
  bool stuck() const { return stuck_; }

 private:
  bool Notices(int64_t danger) const;
  // Null unless it should drink now.
  const v1::UsableItem* ChoosePotion(const v1::Encounter& encounter, const v1::Actor& me) const;

  std::string player_id_;
  uint64_t seed_;
  float skill_;
  int64_t last_tick_ = -1;
  bool provoked_ = false;
  bool stuck_ = false;
  std::vector<std::string> spent_items_;
  // An attack's `if` is not in the view, so it learns of one by being refused.
  std::string tried_;
  int64_t ready_when_tried_ = 0;
  std::map<std::string, int64_t> shelved_until_;
};

}  // namespace lairkeep::combat
