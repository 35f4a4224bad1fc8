// Which attack one bot uses on whom, as a tank, a healer or a damage dealer.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "tools/balance/bots/views.h"

namespace lairkeep::combat::bots {

struct Choice {
  const v1::PlayerAttack* attack = nullptr;
  const v1::Actor* target = nullptr;
  std::string part;
};

class Tactics {
 public:
  // All must outlive it. `is_shelved` says which attacks it has lately been refused. `notices` says whether
  // it sees an enemy's present attack coming.
  Tactics(const v1::Encounter& encounter, const v1::Actor& me, std::span<const sim::Box> obstacles,
          absl::FunctionRef<bool(const std::string&)> is_shelved,
          absl::FunctionRef<bool(const v1::Actor&)> notices);

  // The best that it can do from where it stands, if it has recovered.
  std::optional<Choice> Now() const;

  // What it walks to be able to do.
  std::optional<Choice> Wanted() const;

 private:
  // Null if every enemy is immune or untargetable.
  const v1::Actor* ChooseEnemy() const;
  bool IsReady(const v1::Actor& player, const v1::PlayerAttack& attack) const;
  bool Reaches(const v1::Actor& player, const v1::PlayerAttack& attack, const v1::Actor& target) const;

  // Each is 0 for an attack that is no use on that actor.
  double Worth(const v1::PlayerAttack& attack, const v1::Actor& target) const;
  double WorthOnAlly(const v1::PlayerAttack& attack, const v1::Actor& ally) const;
  double WorthOnEnemy(const v1::PlayerAttack& attack, const v1::Actor& enemy) const;
  bool ShouldTaunt(const v1::Actor& enemy) const;
  bool ShouldInterrupt(const v1::PlayerAttack& attack, const v1::Actor& enemy) const;

  std::optional<Choice> Best(
      absl::FunctionRef<bool(const v1::PlayerAttack&, const v1::Actor&)> allowed) const;

  const v1::Encounter& encounter_;
  const v1::Actor& me_;
  const std::span<const sim::Box> obstacles_;
  const absl::FunctionRef<bool(const std::string&)> is_shelved_;
  const absl::FunctionRef<bool(const v1::Actor&)> notices_;
  const v1::Role role_;
  const v1::Actor* const enemy_;
};

}  // namespace lairkeep::combat::bots
