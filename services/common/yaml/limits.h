// The bounds of every YAML file that the services read.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lairkeep::yaml {

inline constexpr size_t kMaxFileBytes = 1 << 20;
inline constexpr size_t kMaxYamlValues = 100'000;  // With aliases expanded.
inline constexpr size_t kMaxYamlDepth = 200;
inline constexpr size_t kMaxNameBytes = 64;
inline constexpr size_t kMaxListEntries = 256;  // Of a list or a table, unless the format allows more.
inline constexpr size_t kMaxDiagnostics = 100;
inline constexpr size_t kMaxProblemBytes = 1'024;  // Of what the parser says.

// A setting's limit also tells its unit, for the hint that follows a mistyped number.
inline constexpr int kMaxSeconds = 86'400;
inline constexpr float kMaxCoordinate = 1e7F;  // Also bounds distances and speeds.
inline constexpr float kMaxAmount = 1e12F;     // Health, damage and blackboard numbers.

}  // namespace lairkeep::yaml
