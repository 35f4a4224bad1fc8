#include "combat/sim/anonymizer.h"

#include <google/protobuf/descriptor.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "combat/sim/actors.h"
#include "combat/sim/replay.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat {
namespace {

using google::protobuf::FieldDescriptor;

// The only map with text for values is the blackboard.
bool NamesAnActor(const FieldDescriptor& field) {
  constexpr absl::string_view kNames[] = {"player_id", "actor_id",  "target_id",
                                          "sender_id", "causer_id", "ignore_ids"};
  return std::ranges::count(kNames, field.name()) > 0 || field.containing_type()->map_value() == &field;
}

}  // namespace

Anonymizer::Anonymizer(std::string player_id, std::string anonymous_id, absl::Span<const v1::Recording> parts)
    : player_id_(sim::IsAiName(player_id) ? "" : std::move(player_id)),
      anonymous_id_(std::move(anonymous_id)) {
  const auto note = [&](const std::string& id) {
    // An earlier release may have escaped fewer characters.
    if (!id.empty()) quoted_ids_.insert({Quoted(id), absl::StrCat("\"", id, "\"")});
  };
  const auto note_inventory = [&](const v1::Player& player) {
    if (player.player_id() == player_id_) note(player.inventory_id());
  };
  note(player_id_);
  for (const v1::Recording& part : parts) {
    std::ranges::for_each(part.setup().players(), note_inventory);
    for (const v1::RecordedCommand& recorded : part.commands()) note_inventory(recorded.command().player());
  }
}

bool Anonymizer::ScrubText(const FieldDescriptor& field, bool is_players, std::string& text) const {
  if (text.empty()) return false;
  if (NamesAnActor(field) ? text == player_id_ : is_players && field.name() == "inventory_id") {
    text = anonymous_id_;
    return true;
  }
  const auto is_in_text = [&](const std::string& quoted) { return absl::StrContains(text, quoted); };
  if ((field.name() != "reason" && field.name() != "last_error") ||
      std::ranges::none_of(quoted_ids_, is_in_text))
    return false;
  const absl::Status reason = absl::UnknownError(text);
  text = absl::StrCat(TokenOf(reason), ": the details named a player who has been erased");
  return true;
}

bool Anonymizer::Scrub(google::protobuf::Message& message) const {
  if (player_id_.empty()) return false;
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  const bool is_players = std::ranges::any_of(fields, [&](const FieldDescriptor* field) {
    return field->name() == "player_id" && reflection.GetString(message, field) == player_id_;
  });
  bool changed = false;
  for (const FieldDescriptor* field : fields) {
    const bool repeated = field->is_repeated();
    const int count = repeated ? reflection.FieldSize(message, field) : 1;
    for (int index = 0; index < count; ++index) {
      if (field->type() == FieldDescriptor::TYPE_MESSAGE) {
        changed |= Scrub(repeated ? *reflection.MutableRepeatedMessage(&message, field, index)
                                  : *reflection.MutableMessage(&message, field));
      } else if (field->type() == FieldDescriptor::TYPE_STRING) {
        std::string text = repeated ? reflection.GetRepeatedString(message, field, index)
                                    : reflection.GetString(message, field);
        if (!ScrubText(*field, is_players, text)) continue;
        repeated ? reflection.SetRepeatedString(&message, field, index, std::move(text))
                 : reflection.SetString(&message, field, std::move(text));
        changed = true;
      }
    }
  }
  return changed;
}

void Anonymizer::RenewHashes(const std::shared_ptr<const Definition>& definition,
                             absl::Span<v1::Recording> parts) const {
  v1::Recording whole;
  for (const v1::Recording& part : parts) whole.MergeFrom(part);
  std::vector<v1::Checkpoint*> places;  // In the order in which a replay reaches them.
  for (v1::Recording& part : parts) {
    for (v1::Checkpoint& checkpoint : *part.mutable_checkpoints()) places.push_back(&checkpoint);
  }
  for (v1::Recording& part : parts) {
    if (part.has_result()) places.push_back(part.mutable_result()->mutable_checkpoint());
  }
  auto next = places.begin();
  // A recording that did not replay is scrubbed all the same, and still does not.
  Rebuild(definition, whole, [&](Fight fight) {
    fight.Anonymize(player_id_, anonymous_id_);
    if (next != places.end()) (*next++)->set_hash(fight.Checkpoint().hash());
  }).IgnoreError();
}

bool Anonymizer::ScrubRecording(const std::shared_ptr<const Definition>& definition,
                                absl::Span<v1::Recording> parts) const {
  // Other inputs that name the player were refused, so only one who has joined is in the hashes.
  const auto is_player = [&](const v1::Player& player) { return player.player_id() == player_id_; };
  const auto joins = [&](const v1::RecordedCommand& recorded) {
    return is_player(recorded.command().player());
  };
  const bool joined = !player_id_.empty() && std::ranges::any_of(parts, [&](const v1::Recording& part) {
    return std::ranges::any_of(part.setup().players(), is_player) ||
           std::ranges::any_of(part.commands(), joins);
  });
  if (joined && definition != nullptr && !sim::Rules{parts.front().format_version()}.hashes_by_tag())
    RenewHashes(definition, parts);
  bool changed = false;
  for (v1::Recording& part : parts) changed |= Scrub(part);
  return changed;
}

absl::StatusOr<std::string> Anonymizer::ScrubSave(std::shared_ptr<const Definition> definition,
                                                  absl::string_view bytes) const {
  LK_ASSIGN_OR_RETURN(Fight fight, Fight::Restore(std::move(definition), bytes));
  return fight.Anonymize(player_id_, anonymous_id_) ? fight.Save() : std::string(bytes);
}

}  // namespace lairkeep::combat
