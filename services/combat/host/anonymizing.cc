#include "combat/host/anonymizing.h"

#include <utility>

#include "absl/strings/match.h"
#include "combat/host/answers.h"
#include "combat/host/restoring.h"
#include "combat/sim/anonymizer.h"
#include "combat/store/erasure.h"
#include "common/auth/caller.h"
#include "common/base/random_id.h"
#include "common/base/status.h"

namespace lairkeep::combat::host {
namespace {

// Replaces a part that cannot be read, and so cannot be cleaned. It cannot be read either.
constexpr char kUnreadablePart[] = "\xff";

bool RecordingNames(const Anonymizer& anonymizer, const store::WholeRecording& recording) {
  for (v1::Recording part : recording.parts) {  // NOLINT(performance-for-range-copy): Scrub changes it.
    if (anonymizer.Scrub(part)) return true;
  }
  return false;
}

// The recording's next part. A player who stayed would be fought, and win loot that no inventory can take.
v1::Recording Dismiss(Fight& fight, const std::string& player_id, stored::EventList& events) {
  v1::Recording part;
  v1::RecordedCommand leave;
  leave.set_tick(fight.tick());
  leave.mutable_command()->set_kind(v1::COMMAND_KIND_LEAVE);
  leave.mutable_command()->set_player_id(player_id);
  if (Events made; fight.HasPlayer(player_id) && fight.Apply(leave.command(), made).ok()) {
    *part.add_commands() = leave;
    fight.Describe(made, *events.mutable_events());
  }
  *part.add_checkpoints() = fight.Checkpoint();
  return part;
}

// Writes anew each of the table's rows that `scrub` changes.
template <typename List, typename Scrub>
absl::Status ScrubTable(postgres::Connection& connection, const store::Key& key, store::Parts table,
                        Scrub scrub) {
  store::PartWriter writer(connection, key, table);
  LK_RETURN_IF_ERROR(
      store::ForEachPart(connection, key, table, [&](int64_t position, const std::string& part) {
        List list;
        if (!list.ParseFromString(part)) return writer.Put(position, kUnreadablePart);
        return scrub(list) ? writer.Put(position, list.SerializeAsString()) : absl::OkStatus();
      }));
  return writer.Flush();
}

// The player's own request ids go, since their keys begin with its name.
bool ScrubAnswers(const Anonymizer& anonymizer, const std::string& player_id, stored::AnswerList& list) {
  std::string own_keys = RequestKey(auth::Caller{auth::Role::kPlayer, player_id}.Name(), "?");
  own_keys.pop_back();
  google::protobuf::RepeatedPtrField<stored::Remembered> before;
  before.Swap(list.mutable_answers());
  for (stored::Remembered& remembered : before) {
    stored::Answer answer;
    if (absl::StartsWith(remembered.request().key(), own_keys)) continue;
    const bool readable = answer.ParseFromString(remembered.answer());
    anonymizer.Scrub(answer);
    remembered.set_answer(readable ? answer.SerializeAsString() : kUnreadablePart);
    *list.add_answers() = std::move(remembered);
  }
  return true;
}

// The last part has only the result.
absl::Status WriteRecording(postgres::Connection& connection, const store::SavedFight& saved,
                            const store::WholeRecording& recording) {
  const auto bytes = [&](size_t index) {
    return recording.damaged.contains(recording.revisions[index])
               ? kUnreadablePart
               : recording.parts[index].SerializeAsString();
  };
  store::PartWriter writer(connection, saved.key, store::Parts::kRecording);
  for (size_t i = 1; i < recording.revisions.size(); ++i)
    LK_RETURN_IF_ERROR(writer.Put(recording.revisions[i], bytes(i)));
  LK_RETURN_IF_ERROR(writer.Flush());
  return store::ReplaceFight(connection, saved.key,
                             {.opening = bytes(0),
                              .state = saved.state.SerializeAsString(),
                              .result = recording.parts.back().result().SerializeAsString()});
}

absl::Status RewriteFight(postgres::Connection& connection, Definitions& definitions, store::SavedFight saved,
                          store::WholeRecording recording, const Anonymizer& anonymizer,
                          const std::string& player_id) {
  LK_ASSIGN_OR_RETURN(const Definitions::Version boss,
                      definitions.Get(connection, saved.boss_id, saved.boss_version));
  absl::StatusOr<Fight> fight = Fight::Restore(boss.definition, saved.state.fight());
  if (absl::IsDataLoss(fight.status())) fight = RebuildSave(connection, boss.definition, saved);
  LK_RETURN_IF_ERROR(fight.status());

  stored::EventList leaving;
  recording.parts.push_back(Dismiss(*fight, player_id, leaving));
  recording.revisions.push_back(saved.revision + 1);
  *recording.parts.emplace_back().mutable_result() = fight->Result();
  store::PartWriter events(connection, saved.key, store::Parts::kEvents);
  if (!leaving.events().empty())
    LK_RETURN_IF_ERROR(events.Put(fight->sequence(), leaving.SerializeAsString()));
  LK_RETURN_IF_ERROR(events.Flush());

  anonymizer.ScrubRecording(boss.definition, absl::MakeSpan(recording.parts));
  anonymizer.Scrub(saved.state);
  LK_ASSIGN_OR_RETURN(*saved.state.mutable_fight(), anonymizer.ScrubSave(boss.definition, fight->Save()));
  LK_RETURN_IF_ERROR(ScrubTable<stored::EventList>(connection, saved.key, store::Parts::kEvents,
                                                   [&](auto& list) { return anonymizer.Scrub(list); }));
  LK_RETURN_IF_ERROR(
      ScrubTable<stored::AnswerList>(connection, saved.key, store::Parts::kAnswers,
                                     [&](auto& list) { return ScrubAnswers(anonymizer, player_id, list); }));
  return WriteRecording(connection, saved, recording);
}

}  // namespace

absl::StatusOr<Anonymized> AnonymizeFight(postgres::Connection& connection, Definitions& definitions,
                                          const store::Key& key, const std::string& player_id) {
  LK_ASSIGN_OR_RETURN(std::optional<store::SavedFight> saved, store::ReadSaved(connection, key));
  if (!saved) return Anonymized::kNotNamed;
  LK_ASSIGN_OR_RETURN(store::WholeRecording recording, store::ReadWholeRecording(connection, key));
  // Another id in each fight, so that the fights cannot be told to be one player's.
  const Anonymizer anonymizer(player_id, "erased-" + RandomId().substr(0, 16), recording.parts);
  if (recording.damaged.empty() && !RecordingNames(anonymizer, recording)) {
    LK_RETURN_IF_ERROR(store::ReleaseFight(connection, key));
    return Anonymized::kNotNamed;
  }
  const absl::Status rewritten =
      RewriteFight(connection, definitions, *std::move(saved), std::move(recording), anonymizer, player_id);
  if (rewritten.ok()) return Anonymized::kRewritten;
  LK_RETURN_IF_ERROR(IsDamage(rewritten) ? store::RemoveFight(connection, key) : rewritten);
  return Anonymized::kRemoved;
}

}  // namespace lairkeep::combat::host
