#include "combat/sim/anonymizer.h"

#include <google/protobuf/descriptor.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "combat/sim/actors.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat {
namespace {

using google::protobuf::FieldDescriptor;

bool NamesAnActor(const FieldDescriptor& field) {
  constexpr absl::string_view kNames[] = {"player_id", "actor_id",  "target_id",
                                          "sender_id", "causer_id", "ignore_ids",
                                          "caster_id", "toward_id", "party_owner_id"};
  return std::ranges::count(kNames, field.name()) > 0 ||
         field.full_name() == "lairkeep.combat.v1.Actor.BlackboardEntry.value";
}

}  // namespace

Anonymizer::Anonymizer(std::string player_id, std::string anonymous_id)
    : player_id_(sim::IsAiName(player_id) ? "" : std::move(player_id)),
      anonymous_id_(std::move(anonymous_id)) {
  NoteId(player_id_);
}

void Anonymizer::NoteId(const std::string& id) {
  // An earlier release may have escaped fewer characters.
  if (!id.empty()) quoted_ids_.insert({Quoted(id), absl::StrCat("\"", id, "\"")});
}

void Anonymizer::Learn(const v1::Recording& part) {
  const auto note = [&](const v1::Player& player) {
    if (player_id_.empty() || player.player_id() != player_id_) return;
    joined_ = true;
    NoteId(player.inventory_id());
    NoteId(player.wallet_inventory_id());

    for (const std::string& id : player.equipment_inventory_ids()) NoteId(id);
  };
  if (part.has_setup()) hashes_hold_ids_ = !sim::Rules{part.format_version()}.hashes_by_tag();
  if (!player_id_.empty() && part.setup().party_owner_id() == player_id_)
    NoteId(party_inventory_id_ = part.setup().party_inventory_id());
  std::ranges::for_each(part.setup().players(), note);
  for (const v1::RecordedCommand& recorded : part.commands()) note(recorded.command().player());
}

bool Anonymizer::ScrubText(const FieldDescriptor& field, bool is_players, std::string& text) const {
  if (text.empty()) return false;
  // A master looter's own bag can be the party's.
  const bool may_be_party =
      field.name() == "party_inventory_id" || field.full_name() == "lairkeep.combat.v1.Loot.inventory_id";
  const bool is_own_bag =
      (is_players && (field.name() == "inventory_id" || field.name() == "wallet_inventory_id")) ||
      (may_be_party && text == party_inventory_id_);
  if (NamesAnActor(field) ? text == player_id_ : is_own_bag) {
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
    if (is_players && field->name() == "equipment_inventory_ids") {
      // One is left, as it says that the command replaces the player's stats.
      reflection.ClearField(&message, field);
      reflection.AddString(&message, field, anonymous_id_);
      changed = true;
      continue;
    }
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

void Anonymizer::ScrubNextPart(const std::shared_ptr<const Definition>& definition, v1::Recording& part) {
  // Other inputs that name the player were refused, so only one who has joined is in the hashes.
  if (joined_ && hashes_hold_ids_) {
    if (!replay_) replay_.emplace(definition);
    int next = 0;
    const auto renew = [&](Fight fight) {
      fight.Anonymize(player_id_, anonymous_id_);
      v1::Checkpoint* place = next < part.checkpoints_size() ? part.mutable_checkpoints(next++)
                                                             : part.mutable_result()->mutable_checkpoint();
      place->set_hash(fight.Checkpoint().hash());
    };
    // A recording that did not replay is scrubbed all the same, and still does not.
    replay_->Add(part, renew).IgnoreError();
  }
  Scrub(part);
}

absl::StatusOr<std::string> Anonymizer::ScrubSave(std::shared_ptr<const Definition> definition,
                                                  absl::string_view bytes) const {
  LK_ASSIGN_OR_RETURN(Fight fight, Fight::Restore(std::move(definition), bytes));
  return fight.Anonymize(player_id_, anonymous_id_) ? fight.Save() : std::string(bytes);
}

}  // namespace lairkeep::combat
