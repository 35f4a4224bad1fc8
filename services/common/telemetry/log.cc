#include "common/telemetry/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <atomic>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "common/base/clock.h"
#include "common/base/text.h"

namespace lairkeep {
namespace {

std::string JsonString(absl::string_view text) { return nlohmann::json(Printable(text)).dump(); }

}  // namespace

bool MayLogAnother(LogLevel level) {
  constexpr int64_t kLinesPerSecond = 20;
  // The next free line, where each second has so many of them.
  static std::atomic<int64_t> next_lines[2];
  std::atomic<int64_t>& next = next_lines[level == LogLevel::kError ? 1 : 0];
  const int64_t first = absl::ToUnixSeconds(SteadyNow()) * kLinesPerSecond;
  for (int64_t seen = next; seen < first + kLinesPerSecond;) {
    if (next.compare_exchange_weak(seen, std::max(seen, first) + 1)) return true;
  }
  return false;
}

void Log(LogLevel level, absl::string_view message, std::initializer_list<LogField> fields) {
  static const bool json = isatty(STDERR_FILENO) == 0;
  // Never destroyed, since gRPC's threads may log during exit.
  static spdlog::logger* const logger = [] {
    auto* made = new spdlog::logger("lairkeep", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern(
        json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})" : "%H:%M:%S %l: %v",
        json ? spdlog::pattern_time_type::utc : spdlog::pattern_time_type::local);
    return made;
  }();
  std::string text = json ? JsonString(message) : Printable(message);
  for (const auto& [name, value] : fields) {
    if (!value.empty())
      absl::StrAppend(&text, json ? ",\"" : " ", name, json ? "\":" : "=", JsonString(value));
  }
  constexpr spdlog::level::level_enum kLevels[] = {spdlog::level::info, spdlog::level::warn,
                                                   spdlog::level::err};
  logger->log(kLevels[static_cast<int>(level)], spdlog::string_view_t(text));
}

}  // namespace lairkeep
