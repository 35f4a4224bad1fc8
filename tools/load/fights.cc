#include "tools/load/fights.h"

#include <thread>
#include <vector>

#include "absl/strings/str_format.h"
#include "common/base/mutex.h"
#include "common/base/status.h"
#include "common/channel/channel.h"
#include "lairkeep/combat/v1/combat_service.grpc.pb.h"
#include "tools/load/channel.h"
#include "tools/load/fight_inputs.h"
#include "tools/load/streams.h"

namespace lairkeep::load {
namespace {

namespace arena = combat::v1;
using CombatStub = arena::CombatService::Stub;

constexpr int kPosesPerSecond = 10;
constexpr int kTicksPerPose = 3;
constexpr absl::Duration kTickLength = absl::Nanoseconds(33'333'333);
constexpr int kSetUpThreads = 16;

void InParallel(int count, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  std::vector<std::jthread> threads(kSetUpThreads);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int index = next++; index < count; index = next++) work(index);
    });
  }
}

absl::Status CheckRunning(CombatStub& stub, const arena::CreateEncounterRequest& created) {
  arena::GetEncounterRequest request;
  request.set_realm(created.realm());
  request.set_encounter_id(created.encounter_id());
  return Call(stub, &CombatStub::GetEncounter, request).status();
}

// Gives the ids of those that run.
std::vector<std::string> CreateFights(CombatStub& stub, const Fights& fights, Tally& tally) {
  Mutex mutex;
  std::vector<std::string> ids;
  std::atomic<bool> failing = false;
  InParallel(fights.count, [&](int number) {
    if (failing) return;
    arena::CreateEncounterRequest request;
    request.set_realm(fights.realm);
    request.set_encounter_id(absl::StrCat("fight-", number));
    request.set_boss_id("grux");
    AddParty(request);
    const absl::Time start = SteadyNow();
    absl::Status status = Call(stub, &CombatStub::CreateEncounter, request).status();
    // Creations that race for a replica's last places are all stored, but only some of them run there.
    if (status.ok()) status = CheckRunning(stub, request);
    MutexLock lock(mutex);
    tally.Count(status);
    (status.ok() ? tally.latency : tally.refusal_latency).Add(SteadyNow() - start);
    if (status.ok()) ids.push_back(request.encounter_id());
    failing = tally.failed > 0;
  });
  return ids;
}

// One fight's poses against the clock.
class PoseClock {
 public:
  // A pose that was skipped counts as arriving with the next one.
  void Note(int64_t tick, absl::Time now, bool counted, Samples& lateness) {
    origin_ = std::min(origin_, now - tick * kTickLength);
    for (int64_t due = std::min(tick, last_tick_ + kTicksPerPose); counted && due <= tick;
         due += kTicksPerPose) {
      lateness.Add(now - (origin_ + due * kTickLength));
    }
    last_tick_ = tick;
  }

 private:
  absl::Time origin_ = absl::InfiniteFuture();
  int64_t last_tick_ = 0;
};

using OnPose = std::function<void(int fight, const arena::WatchEncounterResponse&)>;

void FillWatch(const std::string& id, arena::WatchEncounterRequest& request) {
  request.set_encounter_id(id);
  request.set_pose_rate(kPosesPerSecond);
}

// These two watch the fights while `meanwhile` runs, and give how many of the watches closed.
absl::StatusOr<int> WatchEach(CombatStub& stub, const std::string& realm, const std::vector<std::string>& ids,
                              const OnPose& on_pose, const std::function<void()>& meanwhile) {
  Streams<arena::WatchEncounterResponse> streams(on_pose);
  LK_RETURN_IF_ERROR(streams.Open(static_cast<int>(ids.size()), [&](int index, auto* context, auto* queue) {
    arena::WatchEncounterRequest request;
    request.set_realm(realm);
    FillWatch(ids[index], request);
    return stub.PrepareAsyncWatchEncounter(context, request, queue);
  }));
  meanwhile();
  return streams.ended();
}

absl::StatusOr<int> WatchTogether(CombatStub& stub, const std::string& realm,
                                  const std::vector<std::string>& ids, const OnPose& on_pose,
                                  const std::function<void()>& meanwhile) {
  std::atomic<int> closed = 0;
  Streams<arena::WatchEncountersResponse> streams(
      [&](int server, const arena::WatchEncountersResponse& message) {
        for (const arena::EncounterUpdate& update : message.updates()) {
          if (update.message().kind() == arena::WATCH_KIND_CLOSING) ++closed;
          on_pose(server * kFightsPerGameServer + update.index(), update.message());
        }
      });
  const int count = static_cast<int>(ids.size());
  const int servers = (count + kFightsPerGameServer - 1) / kFightsPerGameServer;
  LK_RETURN_IF_ERROR(streams.Open(servers, [&](int server, auto* context, auto* queue) {
    arena::WatchEncountersRequest request;
    request.set_realm(realm);
    for (int i = server * kFightsPerGameServer; i < std::min(count, (server + 1) * kFightsPerGameServer); ++i)
      FillWatch(ids[i], *request.add_entries());
    return stub.PrepareAsyncWatchEncounters(context, request, queue);
  }));
  meanwhile();
  return closed + streams.ended();
}

absl::Status Play(const Endpoint& service, const Fights& fights, const std::vector<std::string>& ids,
                  FightTally& tally) {
  CombatStub watching(OpenLeanChannel(service));
  std::vector<PoseClock> clocks(ids.size());
  std::atomic<int64_t> count_from_micros = INT64_MAX;
  const auto on_pose = [&](int fight, const arena::WatchEncounterResponse& message) {
    if (!message.has_encounter()) return;
    const absl::Time now = SteadyNow();
    clocks.at(fight).Note(message.encounter().tick(), now, absl::ToUnixMicros(now) >= count_from_micros,
                          tally.lateness);
  };
  const auto play = [&] {
    const int count = static_cast<int>(ids.size());
    const Pace pace =
        fights.inputs.value_or(Pace{count, 1.0 * count * kInputsPerSecond, fights.warm_up, fights.duration});
    count_from_micros = absl::ToUnixMicros(SteadyNow() + pace.warm_up);
    tally.inputs = SendInputs(service, fights, ids, pace);
    count_from_micros = INT64_MAX;
  };
  LK_ASSIGN_OR_RETURN(const int closed,
                      (fights.batch ? WatchTogether : WatchEach)(watching, fights.realm, ids, on_pose, play));
  return closed == 0 ? absl::OkStatus()
                     : absl::UnavailableError(absl::StrCat(closed, " fights ended or lost their watcher"));
}

}  // namespace

std::string FightTally::Summary() const {
  return absl::StrFormat(
      "fights: %d running, %d refused\ninputs: %s\nlateness: p50 %.1f ms, p99 %.1f ms, of %d poses",
      creations.done, creations.refused, inputs.Summary(), lateness.Millis(50), lateness.Millis(99),
      lateness.count());
}

absl::StatusOr<FightTally> PlayFights(const Endpoint& service, const Fights& fights) {
  CombatStub stub(OpenLeanChannel(service));
  FightTally tally;
  const std::vector<std::string> ids = CreateFights(stub, fights, tally.creations);
  absl::Status status = tally.creations.first_failure;
  if (status.ok() && !ids.empty()) status = Play(service, fights, ids, tally);
  // A fight that is missed here is abandoned by the service in time.
  std::atomic<bool> reachable = true;
  InParallel(static_cast<int>(ids.size()), [&](int index) {
    arena::EndEncounterRequest request;
    request.set_realm(fights.realm);
    request.set_encounter_id(ids[index]);
    if (reachable && absl::IsDeadlineExceeded(Call(stub, &CombatStub::EndEncounter, request).status()))
      reachable = false;
  });
  LK_RETURN_IF_ERROR(status);
  return tally;
}

}  // namespace lairkeep::load
