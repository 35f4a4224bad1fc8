#include "tools/inspect/feed.h"

#include <iostream>
#include <memory>

#include "common/base/status.h"
#include "tools/cli/stop_signals.h"
#include "tools/cli/subcommands.h"

namespace lairkeep::cli {
namespace {

namespace follow = inventory::follow;

constexpr int kFeedHasGap = 3;
constexpr int kFeedIsRewound = 4;

}  // namespace

void AddFeed(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("feed", "Follow every change in a realm, as JSON lines");
  command.footer("It exits with 3 at a gap, and with 4 if the feed was rewound.");
  const auto options = std::make_shared<follow::FeedOptions>();
  const auto service = std::make_shared<ServiceFlags>(ServiceFlags::OfInventory());
  command.add_option("--realm", options->realm, "The world or season")->capture_default_str();
  CLI::Option* cursor =
      command.add_option("--cursor", options->cursor, "Start after this cursor, not at the oldest change");
  command.add_flag("--from-now", options->from_now, "Start after the newest change")->excludes(cursor);
  command
      .add_option("--cursor-file", options->cursor_path,
                  "Keep the cursor here; once there is one, resume from it")
      ->type_name("FILE");
  command.add_flag("--until-caught-up", options->until_caught_up,
                   "Stop once all that was written before the start is printed");
  command.add_flag("--keep-going", options->keep_going, "Report a gap or a rewind, but do not stop there");
  AddDuration(command, "--outage-wait", options->outage_wait,
              "How long to wait for a service that stops answering");
  service->AddTo(command);
  OnRun(command, [options, service] {
    StopSignals signals;
    follow::FeedEnd end = follow::FeedEnd::kDone;
    absl::Status status = service->Use([&](const Endpoint& endpoint) -> absl::Status {
      options->service = endpoint;
      const follow::AwaitStop await_stop = [&](absl::Duration wait) { return signals.Wait(wait); };
      LK_ASSIGN_OR_RETURN(end, follow::FollowFeed(*options, await_stop, std::cerr));
      return absl::OkStatus();
    });
    if (end == follow::FeedEnd::kDone) return status;
    throw CLI::RuntimeError(end == follow::FeedEnd::kGap ? kFeedHasGap : kFeedIsRewound);
  });
}

}  // namespace lairkeep::cli
