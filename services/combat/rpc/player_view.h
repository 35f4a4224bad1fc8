// What a player may not see of a fight. Every reply, message of a watch and error passes through here on its
// way out, in the replica that has the fight and again in one that forwards. `player_id` is empty for a game
// server, which sees all.
#pragma once

#include <google/protobuf/message.h>

#include <string>

#include "absl/status/status.h"
#include "combat/store/key.h"

namespace lairkeep::combat::rpc {

// Takes out of the reply's views, events and verdicts: the AI actors' minds, unless the fight has show_ai;
// other players' inventories; and what Inventory said.
void HideFrom(const std::string& player_id, google::protobuf::Message& reply);

// A player learns neither that a fight once existed or is damaged, nor what a boss file, another replica, the
// database or Inventory said.
absl::Status AsToldTo(const std::string& player_id, const store::Key& key, const absl::Status& status);

}  // namespace lairkeep::combat::rpc
