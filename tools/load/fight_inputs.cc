#include "tools/load/fight_inputs.h"
#include <algorithm>
#include <cmath>
#include "absl/strings/str_cat.h"
#include "common/base/status.h"
#include "lairkeep/combat/v1/combat_service.grpc.pb.h"
#include "tools/load/channel.h"

namespace lairkeep::load {
namespace {

using InputStub = combat::v1::CombatService::Stub;

constexpr int kFramesPerSecond = 30;

std::string PlayerId(int index) { return absl::StrCat("player-", index); }

// The party circles the place where the boss starts.
void PlaceOnCircle(int player, int64_t step, combat::v1::Vector& position) {
  const float angle = static_cast<float>(player) * 1.57F + static_cast<float>(step % 63) * 0.1F;
  position.set_x(220 * std::cos(angle));
  position.set_y(220 * std::sin(angle));
}

struct Turns {
  const std::vector<std::string>& ids;
  int64_t next = 0;
};

class InputCaller : public Caller {
 protected:
  InputCaller(InputStub& stub, Turns& turns) : stub_(stub), turns_(turns) {}

  static void AddInputs(combat::v1::SubmitInputsRequest& request) {
    for (int index = 0; index < kPartySize; ++index) {
      combat::v1::Input& pose = *request.add_inputs();
      pose.set_kind(combat::v1::INPUT_KIND_POSE);
      pose.set_actor_id(PlayerId(index));
    }
    // Damage, unlike a named attack, always lands, and can be light enough for the boss to outlast the run.
    combat::v1::Input& hit = *request.add_inputs();
    hit.set_kind(combat::v1::INPUT_KIND_DAMAGE);
    hit.set_target_id("boss");
    hit.set_amount(10);
  }

  void FillForNextFight(combat::v1::SubmitInputsRequest& request) {
    const int64_t step = turns_.next / std::ssize(turns_.ids);
    request.set_encounter_id(turns_.ids[turns_.next++ % turns_.ids.size()]);
    request.set_request_id(NewRequestId());
    for (int index = 0; index < kPartySize; ++index)
      PlaceOnCircle(index, step, *request.mutable_inputs(index)->mutable_position());
    request.mutable_inputs(kPartySize)->set_actor_id(PlayerId(static_cast<int>(step % kPartySize)));
  }

  InputStub& stub() { return stub_; }

 private:
  InputStub& stub_;
  Turns& turns_;
};

class InputSender final : public InputCaller {
 public:
  InputSender(InputStub& stub, Turns& turns, const std::string& realm) : InputCaller(stub, turns) {
    request_.set_realm(realm);
    AddInputs(request_);
  }

  void Start(grpc::ClientContext& context, grpc::CompletionQueue& queue) override {
    FillForNextFight(request_);
    Await(stub().AsyncSubmitInputs(&context, request_, &queue), response_);
  }

 private:
  combat::v1::SubmitInputsRequest request_;
  combat::v1::SubmitInputsResponse response_;
};

class BatchInputSender final : public InputCaller {
 public:
  BatchInputSender(InputStub& stub, Turns& turns, const std::string& realm, int entries)
      : InputCaller(stub, turns) {
    request_.set_realm(realm);
    for (int i = 0; i < entries; ++i) AddInputs(*request_.add_entries());
  }

  void Start(grpc::ClientContext& context, grpc::CompletionQueue& queue) override {
    for (combat::v1::SubmitInputsRequest& entry : *request_.mutable_entries()) FillForNextFight(entry);
    Await(stub().AsyncBatchSubmitInputs(&context, request_, &queue), response_);
  }

  void CountReply(Tally& tally) override {
    for (const combat::v1::InputsResult& result : response_.results()) {
      // An overloaded replica gives it, and a game server would send the entry again.
      if (result.code() != 0 && result.error().starts_with("STILL_RUNNING")) {
        ++tally.refused;
      } else {
        tally.CountResult(result);
      }
    }
  }

 private:
  combat::v1::BatchSubmitInputsRequest request_;
  combat::v1::BatchSubmitInputsResponse response_;
};

}  // namespace

void AddParty(combat::v1::CreateEncounterRequest& request) {
  for (int index = 0; index < kPartySize; ++index) {
    combat::v1::Player& player = *request.add_players();
    player.set_player_id(PlayerId(index));
    player.set_health(1e9F);
    PlaceOnCircle(index, 0, *player.mutable_position());
  }
}

Tally SendInputs(const Endpoint& service, const Fights& fights, const std::vector<std::string>& ids,
                 Pace pace) {
  std::deque<InputStub> stubs = Connect<InputStub>(service, fights.connections);
  // What one game server has for its fights in one frame.
  const int entries = std::max(
      1, std::min(static_cast<int>(ids.size()), kFightsPerGameServer) * kInputsPerSecond / kFramesPerSecond);
  if (fights.batch) {
    pace.rate /= entries;
    pace.callers = std::max(1, pace.callers / entries);
  }
  size_t senders = 0;
  Turns turns{ids};
  return Drive(pace, [&]() -> std::unique_ptr<Caller> {
    InputStub& stub = stubs[senders++ % stubs.size()];
    if (fights.batch) return std::make_unique<BatchInputSender>(stub, turns, fights.realm, entries);
    return std::make_unique<InputSender>(stub, turns, fights.realm);
  });
}

}  // namespace lairkeep::load
