#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace lairkeep {

// While one lives, its thread puts off what is better done once for many, such as waking another thread or
// sending a message. The thread must not wait for what it has put off.
class Burst {
 public:
  Burst();
  // The outermost runs the tasks.
  ~Burst();
  Burst(const Burst&) = delete;
  Burst& operator=(const Burst&) = delete;

  // Runs `task` as the burst ends, once for each `key`; or now, if this thread is in none.
  static void Defer(const void* key, std::function<void()> task);
  static bool IsDeferred(const void* key);

 private:
  std::vector<std::pair<const void*, std::function<void()>>> tasks_;
};

}  // namespace lairkeep
