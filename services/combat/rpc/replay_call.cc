#include "combat/rpc/replay_call.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/strip.h"
#include "combat/content/compile.h"
#include "combat/frames/replay_frames.h"
#include "combat/frames/trees.h"
#include "combat/host/errors.h"
#include "combat/host/loader.h"
#include "combat/rpc/requests.h"
#include "combat/sim/replay.h"
#include "combat/store/history.h"
#include "common/base/clock.h"
#include "common/base/status.h"

namespace lairkeep::combat::rpc {
namespace {

// The page that starts here has no commands, and so only the result.
constexpr int64_t kAfterEverySave = std::numeric_limits<int64_t>::max();

absl::StatusOr<store::RecordingPage> ReadRecordingPage(postgres::Connection& connection,
                                                       const store::Key& key, int64_t revision) {
  LK_ASSIGN_OR_RETURN(auto page,
                      store::ReadRecording(connection, key, revision, host::kMaxRecordingPageBytes));
  if (!page) return host::ExplainMissing(connection, key);
  return *std::move(page);
}

frames::ReplayFrames::Bounds StretchOf(const v1::GetReplayRequest& request, int64_t end_tick) {
  const int64_t earliest = request.last_ticks() == 0 ? 0 : end_tick - request.last_ticks();
  return {.from_tick = std::min(std::max(request.from_tick(), earliest), end_tick),
          .end_tick = end_tick,
          .bytes = host::kMaxReplayFrameBytes};
}

frames::Json BossOutline(const CompiledBoss& boss) {
  frames::Json trees = frames::Json::array();
  for (size_t index = 0; index < boss.definition->creatures.size(); ++index)
    trees.push_back(frames::TreeOutline(*boss.definition, index));
  return {{"id", boss.boss_id}, {"name", boss.name}, {"trees", std::move(trees)}};
}

}  // namespace

absl::Status ServeReplay(postgres::Connection& connection, const v1::GetReplayRequest& request,
                         v1::GetReplayResponse& response, absl::Duration time_limit) {
  LK_ASSIGN_OR_RETURN(const store::Key key, KeyOf(request));
  LK_RETURN_IF_ERROR(FirstError(
      {CheckRange("from_tick", request.from_tick(), 0), CheckRange("last_ticks", request.last_ticks(), 0)}));
  const absl::Time give_up_at = SteadyNow() + time_limit;
  LK_ASSIGN_OR_RETURN(store::RecordingPage page, ReadRecordingPage(connection, key, 0));
  v1::Result result = page.recording.result();
  if (page.next_revision != 0) {
    LK_ASSIGN_OR_RETURN(const store::RecordingPage last, ReadRecordingPage(connection, key, kAfterEverySave));
    result = last.recording.result();
  }
  const CompiledBoss boss = CompileStoredBoss("boss_text", page.recording.boss_text());
  LK_RETURN_IF_ERROR(StatusOf(boss));
  LK_ASSIGN_OR_RETURN(const Fight opening, Fight::Create(boss.definition, page.recording.setup(),
                                                         page.recording.format_version()));

  const frames::ReplayFrames::Bounds bounds = StretchOf(request, result.checkpoint().tick());
  frames::ReplayFrames stretch(*boss.definition, opening, bounds);
  int64_t reached_tick = 0;
  bool stopped = false;
  // A fight that still runs may have been saved again by the time that its last page is read.
  const auto capture = [&](const Fight& fight, const Events& events) {
    reached_tick = fight.tick();
    if (reached_tick <= bounds.end_tick) stretch.Capture(fight, events);
  };
  const auto stop = [&] {
    return stopped = stretch.full() || reached_tick > bounds.end_tick || SteadyNow() >= give_up_at;
  };
  Rebuilder rebuilder(boss.definition, capture, stop);
  absl::Status ran = rebuilder.Add(page.recording);
  while (ran.ok() && page.next_revision != 0 && !stop()) {
    LK_ASSIGN_OR_RETURN(page, ReadRecordingPage(connection, key, page.next_revision));
    ran = rebuilder.Add(page.recording);
  }
  // A stretch with no tick after its first would have the caller ask for the same one for ever.
  if (stopped && reached_tick <= bounds.from_tick) return host::ReplayTooLong(reached_tick, time_limit);
  if (!stopped && !ran.ok()) {
    if (reached_tick < bounds.from_tick) return ran;
    response.set_divergence(std::string(ran.message()));
  }

  frames::Json replay = std::move(stretch).Finish();
  replay["end"] = bounds.end_tick;
  replay["status"] =
      std::string(absl::StripPrefix(v1::EncounterStatus_Name(result.status()), "ENCOUNTER_STATUS_"));
  response.set_from_tick(bounds.from_tick);
  response.set_to_tick(replay["to"].get<int64_t>());
  response.set_end_tick(bounds.end_tick);
  response.set_status(result.status());
  response.set_frames_json(frames::Embeddable({{"boss", BossOutline(boss)}, {"replay", std::move(replay)}}));
  return absl::OkStatus();
}

}  // namespace lairkeep::combat::rpc
