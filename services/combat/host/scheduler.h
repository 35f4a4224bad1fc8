#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace lairkeep::combat::host {

// The memory that every visit to a fight reads. Among thousands of fights a visit mostly waits for that,
// unless it is asked for ahead.
using Footprint = std::array<std::span<const std::byte>, 4>;

template <typename Object>
std::span<const std::byte> MemoryOf(const Object& object) {
  return std::as_bytes(std::span(&object, 1));
}

// Runs one fight's work, a piece at a time, so that the fight needs no locks. The fight owns its scheduler,
// so each task, and the visitor's `owner`, must keep the fight alive.
class Scheduler {
 public:
  struct Visitor {
    // Thirty times a second. `beat` counts ticks of real time, and may skip. False ends the visits.
    std::function<bool(int64_t beat)> visit;
    // From now on the beats are counted from another start.
    std::function<void()> on_new_beats;
    std::shared_ptr<void> owner;
    // Its last place is for the scheduler.
    Footprint footprint;
  };

  virtual ~Scheduler() = default;

  // These three are for any thread. Tasks run in order.
  virtual void Start(Visitor visitor) = 0;
  virtual void Post(std::function<void()> task) = 0;
  // Ahead of those tasks, so that a backlog of calls cannot make a lease look lost.
  virtual void PostFirst(std::function<void()> task) = 0;

  // Whether the fight's work takes more than its share of the time. Only from that work.
  virtual bool costly() const = 0;
};

}  // namespace lairkeep::combat::host
