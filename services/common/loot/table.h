// A loot table, and picking from it. Boss files and the economy have entries of their own kinds.
#pragma once

#include <cstdint>
#include <vector>

namespace lairkeep::loot {

inline constexpr int64_t kMaxQuantity = 1'000'000'000;
inline constexpr float kMaxWeight = 1'000'000;
inline constexpr int kMaxRolls = 16;

// What every entry has.
struct Entry {
  int64_t min = 1;
  int64_t max = 1;
  float weight = 0;
};

// Each opening gives all of `guaranteed`, and picks `rolls` times from `weighted`.
template <typename Drop>
struct Table {
  std::vector<Drop> guaranteed;
  std::vector<Drop> weighted;
  int32_t rolls = 0;
};

// `fraction` is from 0 up to 1. There is at least one drop.
template <typename Drop>
const Drop& Pick(const std::vector<const Drop*>& drops, double fraction) {
  double total = 0;
  for (const Drop* drop : drops) total += drop->weight;
  double roll = fraction * total;
  for (const Drop* drop : drops) {
    roll -= drop->weight;
    if (roll < 0) return *drop;
  }
  return *drops.back();
}

}  // namespace lairkeep::loot
