#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "inventory/feed/hints.h"
#include "inventory/rules/access.h"

namespace lairkeep::inventory {

// Where a watch's messages go. No method may block.
template <typename Message>
class Sink {
 public:
  virtual ~Sink() = default;

  // After a false, the sink's owner calls Feed::Resume once there is room again.
  virtual bool HasRoom() = 0;
  virtual void Send(Message message) = 0;
  virtual void Close(Message last, const absl::Status& status) = 0;
};

// What the feed needs of any watch. The realm and the player never change. The rest belongs to the feed's
// thread once the watch has been added.
struct Watcher {
  virtual ~Watcher() = default;

  virtual bool HasRoom() = 0;
  virtual void Close(const absl::Status& reason) = 0;
  // Whether it has been sent anything.
  virtual bool started() const = 0;

  std::string realm;
  // If set, an inventory that it may not view looks exactly like a missing one.
  std::optional<Player> player;

  // When to look for it. The first never changes. The feed's lock guards them.
  std::vector<Hint> hints;
  // It has been brought up to date since the last poll, which therefore passes it over.
  bool followed = false;
  absl::Time last_sent = absl::InfinitePast();
  // After catching up: it is still behind.
  bool wants_more = false;
  bool closed = false;
};

}  // namespace lairkeep::inventory
