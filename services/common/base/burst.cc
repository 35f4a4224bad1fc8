#include "common/base/burst.h"

#include <algorithm>

namespace lairkeep {
namespace {

// Each new key is compared with those before it.
constexpr size_t kMaxDeferred = 256;

thread_local Burst* outermost_burst = nullptr;

}  // namespace

Burst::Burst() {
  if (outermost_burst == nullptr) outermost_burst = this;
}

Burst::~Burst() {
  if (outermost_burst != this) return;
  outermost_burst = nullptr;
  for (const auto& [key, task] : tasks_) task();
}

bool Burst::IsDeferred(const void* key) {
  return outermost_burst != nullptr &&
         std::ranges::any_of(outermost_burst->tasks_, [key](const auto& task) { return task.first == key; });
}

void Burst::Defer(const void* key, std::function<void()> task) {
  if (IsDeferred(key)) return;
  if (outermost_burst == nullptr || outermost_burst->tasks_.size() == kMaxDeferred) return task();
  outermost_burst->tasks_.emplace_back(key, std::move(task));
}

}  // namespace lairkeep
