#include "combat/host/creation.h"

#include "combat/host/answers.h"
#include "combat/host/errors.h"
#include "combat/sim/fight.h"
#include "combat/store/encounters.h"
#include "combat/store/history.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat::host {
namespace {

absl::StatusOr<stored::Answer> FirstAnswer(postgres::Connection& connection, const NewFight& fight) {
  stored::AnswerList saved;
  // In a transaction, which waits until the standby has what it read.
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(saved, store::ReadAnswers(connection, fight.key));
    return absl::OkStatus();
  }));
  for (const stored::Remembered& remembered : saved.answers()) {
    if (remembered.request().key() == fight.request.key()) {
      return Repeat(fight.request, remembered.request().fingerprint(), remembered.answer());
    }
  }
  return EncounterExists(fight.key);
}

absl::StatusOr<stored::Answer> TryToCreate(postgres::Connection& connection, const store::Owner& self,
                                           Definitions& definitions, const NewFight& request) {
  LK_ASSIGN_OR_RETURN(const bool used, store::IdIsUsed(connection, request.key));
  if (used) return FirstAnswer(connection, request);
  LK_ASSIGN_OR_RETURN(const Definitions::Version boss,
                      definitions.Get(connection, request.setup.boss_id(), request.boss_version));
  LK_ASSIGN_OR_RETURN(const Fight fight, Fight::Create(boss.definition, request.setup));
  LK_RETURN_IF_ERROR(request.precondition);

  stored::Answer answer;
  fight.Describe(Detail::kFull, *answer.mutable_encounter());
  answer.mutable_encounter()->set_boss_version(boss.number);
  store::NewEncounter row{.key = request.key, .boss_version = boss.number, .result = fight.Result()};
  row.opening.set_format_version(fight.rules_version());
  *row.opening.mutable_setup() = request.setup;
  row.opening.mutable_setup()->set_clock(fight.clock());
  row.state.set_fight(fight.Save());
  const auto remember = [&](int64_t first_epoch) {
    answer.mutable_encounter()->set_epoch(first_epoch);
    stored::AnswerList answers;
    stored::Remembered& remembered = *answers.add_answers();
    *remembered.mutable_request() = request.request;
    remembered.set_answer(answer.SerializeAsString());
    return answers;
  };
  LK_ASSIGN_OR_RETURN(const bool inserted, store::InsertEncounter(connection, self, row, remember));
  return inserted ? answer : FirstAnswer(connection, request);
}

}  // namespace

absl::StatusOr<stored::Answer> CreateFight(postgres::Connection& connection, const store::Owner& self,
                                           Definitions& definitions, NewFight fight) {
  if (fight.setup.seed() == 0) fight.setup.set_seed(static_cast<int64_t>(StableHash(RandomId()) >> 1));
  // With an id of some kind, a second try learns whether a COMMIT whose answer was lost took effect.
  if (fight.request.key().empty()) fight.request.set_key(RandomId());
  absl::StatusOr<stored::Answer> answer = TryToCreate(connection, self, definitions, fight);
  if (TokenOf(answer.status()) != "DATABASE_UNAVAILABLE") return answer;
  answer = TryToCreate(connection, self, definitions, fight);
  if (answer.ok()) answer->set_replayed(false);
  return answer;
}

}  // namespace lairkeep::combat::host
