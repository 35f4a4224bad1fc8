// Taking one player's id, and the ids of its inventories, out of all that a fight has stored.
#pragma once

#include <google/protobuf/message.h>

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "combat/sim/replay.h"

namespace lairkeep::combat {

// The player and each of its inventories become `anonymous_id`, which must be a valid player id that the
// fight does not know. The fight then replays and goes on as it would have.
class Anonymizer {
 public:
  Anonymizer(std::string player_id, std::string anonymous_id);

  // It must be shown every part of the fight's recording first, to learn which inventories the player has
  // had.
  void Learn(const v1::Recording& part);

  // Any message that is made of the API's parts: events, views, loot, verdicts. It goes by the names of
  // fields. A reason that quotes one of the ids keeps only its token. Returns whether anything changed.
  bool Scrub(google::protobuf::Message& message) const;

  // Takes the recording's parts in order. Where the hashes hold ids, as version 1's do, it replays the fight
  // to renew them, as far as it replayed before.
  void ScrubNextPart(const std::shared_ptr<const Definition>& definition, v1::Recording& part);

  // Its errors are those of Fight::Restore.
  absl::StatusOr<std::string> ScrubSave(std::shared_ptr<const Definition> definition,
                                        absl::string_view bytes) const;

 private:
  // Returns whether it changed `text`, which is the value of the field.
  bool ScrubText(const google::protobuf::FieldDescriptor& field, bool is_players, std::string& text) const;
  void NoteId(const std::string& id);

  const std::string player_id_;  // Empty if no player can have it.
  const std::string anonymous_id_;
  std::set<std::string> quoted_ids_;
  std::string party_inventory_id_;  // If it is the player's.
  bool joined_ = false;
  bool hashes_hold_ids_ = false;
  std::optional<Rebuilder> replay_;  // As far as the parts that were scrubbed.
};

}  // namespace lairkeep::combat
