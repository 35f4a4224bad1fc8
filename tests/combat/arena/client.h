// Calling the Combat service from a test. Requests are written in Protobuf's text form.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lairkeep/combat/v1/combat_service.grpc.pb.h"
#include "tests/support/expect.h"
#include "tests/support/proto.h"
#include "tests/support/reader.h"

namespace lairkeep::combat {

// A watch that checks, as it reads, that no event is missing, repeated or out of order.
class WatchReader {
 public:
  WatchReader(v1::CombatService::Stub& stub, const v1::WatchEncounterRequest& request);

  // Each throws if the stream ends first.
  v1::WatchEncounterResponse Next();
  v1::WatchEncounterResponse Await(v1::WatchKind kind);
  v1::Event Await(v1::EventKind kind);

  absl::Status Finish() { return reader_.Finish(); }
  const std::vector<v1::Event>& events() const { return events_; }
  // The fields that resume this watch.
  std::string Cursor() const { return absl::StrCat(" epoch: ", epoch_, " after_sequence: ", sequence_); }

 private:
  test::Reader<v1::WatchEncounterResponse> reader_;
  std::vector<v1::Event> events_;
  size_t awaited_ = 0;
  int64_t epoch_;
  int64_t sequence_;
};

// Calls about a fight go to the fight "f", unless they name another.
class Client {
 public:
  explicit Client(const Endpoint& service) : stub_(v1::CombatService::NewStub(OpenChannel(service))) {}
  explicit Client(const std::string& address) : Client(Endpoint{address}) {}

#define LK_CALL(Method)                                                                       \
  absl::StatusOr<v1::Method##Response> Method(const std::string& text = "") {                 \
    return Call(*stub_, &v1::CombatService::Stub::Method, Request<v1::Method##Request>(text), \
                absl::Minutes(2));                                                            \
  }
  LK_CALL(CreateEncounter)
  LK_CALL(JoinEncounter)
  LK_CALL(LeaveEncounter)
  LK_CALL(EndEncounter)
  LK_CALL(PauseEncounter)
  LK_CALL(ResumeEncounter)
  LK_CALL(AcquireFence)
  LK_CALL(SubmitInputs)
  LK_CALL(BatchSubmitInputs)
  LK_CALL(StepEncounter)
  LK_CALL(ApplyRadialDamage)
  LK_CALL(GetEncounter)
  LK_CALL(ListEncounters)
  LK_CALL(ListEvents)
  LK_CALL(GetRecording)
  LK_CALL(GetReplay)
  LK_CALL(PutBoss)
  LK_CALL(GetBoss)
  LK_CALL(ListBosses)
  LK_CALL(ListDeliveries)
  LK_CALL(RetryDelivery)
  LK_CALL(RedirectDelivery)
  LK_CALL(DiscardDelivery)
  LK_CALL(ErasePlayer)
#undef LK_CALL

  std::unique_ptr<WatchReader> Watch(const std::string& text = "");

  // These retry while the service is UNAVAILABLE, and throw on any other error.
  v1::Encounter View(const std::string& text = "");
  float Health(const std::string& actor_id);
  std::vector<v1::Event> AllEvents(const std::string& text = "");

  v1::CombatService::Stub& stub() { return *stub_; }

 private:
  template <typename Message>
  static Message Request(const std::string& text) {
    auto request = test::Parse<Message>(text);
    if constexpr (requires { request.encounter_id(); }) {
      if (request.encounter_id().empty()) request.set_encounter_id("f");
    }
    return request;
  }

  const std::unique_ptr<v1::CombatService::Stub> stub_;
};

// Repeats `call` while it is UNAVAILABLE, as a game server would.
template <typename Function>
auto Persist(Function call, std::source_location where = std::source_location::current()) {
  decltype(call()) result;
  static_cast<void>(test::Eventually([&] { return !absl::IsUnavailable((result = call()).status()); }));
  return test::Must(std::move(result), where);
}

// The `inputs` field for damage, `times` over.
std::string Damage(const std::string& target_id, int amount, int times = 1);
// The `text` field of PutBoss.
std::string BossText(absl::string_view yaml);

int Count(const std::vector<v1::Event>& events, v1::EventKind kind);
// For comparing: one line each.
std::vector<std::string> Lines(const std::vector<v1::Event>& events);

}  // namespace lairkeep::combat
