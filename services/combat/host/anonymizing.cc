#include "combat/host/anonymizing.h"

#include <utility>

#include "absl/strings/match.h"
#include "combat/host/answers.h"
#include "combat/host/restoring.h"
#include "combat/host/step.h"
#include "combat/sim/anonymizer.h"
#include "combat/store/erasure.h"
#include "combat/store/participants.h"
#include "common/auth/caller.h"
#include "common/base/random_id.h"
#include "common/base/status.h"

namespace lairkeep::combat::host {
namespace {

constexpr absl::string_view kAnonymousPrefix = "erased-";
constexpr size_t kAnonymousDigits = 16;

// Replaces a part that cannot be read, and so cannot be cleaned. It cannot be read either.
constexpr char kUnreadablePart[] = "\xff";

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

// Gives the opening, which is stored with the fight. `last` is the part of the next revision.
absl::StatusOr<std::string> RewriteRecording(postgres::Connection& connection, const store::SavedFight& saved,
                                             const std::shared_ptr<const Definition>& definition,
                                             Anonymizer& anonymizer, v1::Recording last) {
  std::string opening;
  store::PartWriter writer(connection, saved.key, store::Parts::kRecording);
  const auto rewrite = [&](int64_t revision, v1::Recording* part) {
    if (part != nullptr) anonymizer.ScrubNextPart(definition, *part);
    std::string bytes = part == nullptr ? kUnreadablePart : part->SerializeAsString();
    if (revision > 0) return writer.Put(revision, bytes);
    opening = std::move(bytes);
    return absl::OkStatus();
  };
  LK_RETURN_IF_ERROR(store::ForEachRecordingPart(connection, saved.key, rewrite));
  LK_RETURN_IF_ERROR(rewrite(saved.revision + 1, &last));
  LK_RETURN_IF_ERROR(writer.Flush());
  return opening;
}

absl::Status RewriteFight(postgres::Connection& connection, Definitions& definitions, store::SavedFight saved,
                          Anonymizer& anonymizer, const std::string& player_id) {
  LK_ASSIGN_OR_RETURN(const Definitions::Version boss,
                      definitions.Get(connection, saved.boss_id, saved.boss_version));
  absl::StatusOr<Fight> fight = Fight::Restore(boss.definition, saved.state.fight());
  if (absl::IsDataLoss(fight.status())) fight = RebuildSave(connection, boss.definition, saved);
  LK_RETURN_IF_ERROR(fight.status());

  stored::EventList leaving;
  LK_ASSIGN_OR_RETURN(std::string opening, RewriteRecording(connection, saved, boss.definition, anonymizer,
                                                            Dismiss(*fight, player_id, leaving)));
  v1::Recording end;
  *end.mutable_result() = fight->Result();
  anonymizer.ScrubNextPart(boss.definition, end);
  if (saved.state.has_step()) AddStepEvents(leaving, *saved.state.mutable_step());
  store::PartWriter events(connection, saved.key, store::Parts::kEvents);
  if (!leaving.events().empty())
    LK_RETURN_IF_ERROR(events.Put(fight->sequence(), leaving.SerializeAsString()));
  LK_RETURN_IF_ERROR(events.Flush());

  anonymizer.Scrub(saved.state);
  LK_ASSIGN_OR_RETURN(*saved.state.mutable_fight(), anonymizer.ScrubSave(boss.definition, fight->Save()));
  LK_RETURN_IF_ERROR(ScrubTable<stored::EventList>(connection, saved.key, store::Parts::kEvents,
                                                   [&](auto& list) { return anonymizer.Scrub(list); }));
  LK_RETURN_IF_ERROR(
      ScrubTable<stored::AnswerList>(connection, saved.key, store::Parts::kAnswers,
                                     [&](auto& list) { return ScrubAnswers(anonymizer, player_id, list); }));
  LK_RETURN_IF_ERROR(store::RemoveParticipant(connection, saved.key, player_id));
  return store::ReplaceFight(
      connection, saved.key,
      {std::move(opening), store::StateColumns(saved.state), end.result().SerializeAsString()});
}

}  // namespace

bool IsAnonymousId(absl::string_view id) {
  return id.size() == kAnonymousPrefix.size() + kAnonymousDigits && absl::StartsWith(id, kAnonymousPrefix);
}

absl::StatusOr<Anonymized> AnonymizeFight(postgres::Connection& connection, Definitions& definitions,
                                          const store::Key& key, const std::string& player_id) {
  LK_ASSIGN_OR_RETURN(std::optional<store::SavedFight> saved, store::ReadSaved(connection, key));
  if (!saved) return Anonymized::kNotNamed;
  // Another id in each fight, so that the fights cannot be told to be one player's.
  Anonymizer anonymizer(player_id, std::string(kAnonymousPrefix) + RandomId().substr(0, kAnonymousDigits));
  bool may_be_named = false;
  LK_RETURN_IF_ERROR(
      store::ForEachRecordingPart(connection, key, [&](int64_t /*revision*/, v1::Recording* part) {
        if (part != nullptr) anonymizer.Learn(*part);
        may_be_named = may_be_named || part == nullptr || anonymizer.Scrub(*part);
        return absl::OkStatus();
      }));
  if (!may_be_named) {
    LK_RETURN_IF_ERROR(store::ReleaseFight(connection, key));
    return Anonymized::kNotNamed;
  }
  const absl::Status rewritten =
      RewriteFight(connection, definitions, *std::move(saved), anonymizer, player_id);
  if (rewritten.ok()) return Anonymized::kRewritten;
  LK_RETURN_IF_ERROR(IsDamage(rewritten) ? store::RemoveFight(connection, key) : rewritten);
  return Anonymized::kRemoved;
}

}  // namespace lairkeep::combat::host
