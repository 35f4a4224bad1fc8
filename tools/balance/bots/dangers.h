// Where one bot should and should not stand, by the blasts and areas that it has noticed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "combat/sim/outline.h"
#include "tools/balance/bots/views.h"

namespace lairkeep::combat::bots {

class Dangers {
 public:
  // Somewhere to stack or soak.
  struct Rally {
    Vec3 place;
    float within = 0;
  };

  // The view must outlive it.
  Dangers(const v1::Encounter& encounter, const v1::Actor& me,
          absl::FunctionRef<bool(const v1::Hazard&)> notices);

  // How many of them reach the place, or come near it.
  int At(Vec3 place) const;

  // Whether one that a dodge protects from would hit it there before its next look.
  bool IsAboutToHit(Vec3 place) const;

  const std::optional<Rally>& rally() const { return rally_; }

 private:
  struct Danger {
    sim::Patch patch;
    int64_t dodge_tick = 0;  // When it hits; 0 if a dodge would be wasted on it.
  };

  void Avoid(const v1::Hazard& hazard);
  void KeepFromOthers(const v1::Hazard& hazard);
  // Each soak takes the nearest player that the ones before it have left.
  void ShareSoaks(absl::FunctionRef<bool(const v1::Hazard&)> notices);

  const v1::Encounter& encounter_;
  const v1::Actor& me_;
  std::vector<Danger> dangers_;
  std::optional<Rally> rally_;
};

}  // namespace lairkeep::combat::bots
