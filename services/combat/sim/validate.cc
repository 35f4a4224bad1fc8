#include "combat/sim/validate.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "combat/sim/actors.h"
#include "combat/sim/errors.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {
namespace {

// With all the digits that tell it from its neighbours, so that one just past a limit does not read as the
// limit.
std::string ExactText(float value) {
  char text[32];
  return {text, std::to_chars(text, std::end(text), value).ptr};
}

// This and the next are apart from their checks, so that those are inlined in the check of every input.
[[gnu::cold]] absl::Status OutOfRange(absl::string_view field, float value, float low, float high) {
  return InvalidField(field, absl::StrCat("must be from ", ExactText(low), " to ", ExactText(high), ", not ",
                                          ExactText(value)));
}

[[gnu::cold]] absl::Status OutOfBounds(absl::string_view field, float coordinate) {
  return InvalidField(field, absl::StrCat("has the coordinate ", ExactText(coordinate),
                                          "; each must be within ", kMaxCoordinate, " of 0"));
}

// Written so that NaN fails.
inline absl::Status CheckNumber(absl::string_view field, float value, float low, float high) {
  return value >= low && value <= high ? absl::OkStatus() : OutOfRange(field, value, low, high);
}

inline absl::Status CheckPoint(absl::string_view field, const v1::Vector& point) {
  const auto fits = [](float coordinate) { return std::abs(coordinate) <= kMaxCoordinate; };
  if (!fits(point.x())) return OutOfBounds(field, point.x());
  if (!fits(point.y())) return OutOfBounds(field, point.y());
  return fits(point.z()) ? absl::OkStatus() : OutOfBounds(field, point.z());
}

absl::Status CheckYaw(absl::string_view field, float yaw) {
  return std::isfinite(yaw) ? absl::OkStatus()
                            : InvalidField(field, absl::StrCat("must be finite, not ", yaw));
}

template <typename List, typename Check>
absl::Status CheckEach(absl::string_view field, const List& list, size_t limit, Check check) {
  if (static_cast<size_t>(list.size()) > limit) return LimitExceeded(field, list.size(), limit, "entries");
  for (int index = 0; index < list.size(); ++index) {
    const absl::Status status = check(list[index]);
    if (!status.ok()) return Locate(status, absl::StrCat(field, "[", index, "]"));
  }
  return absl::OkStatus();
}

absl::Status CheckEntry(const std::string& id) { return CheckId("the entry", id); }

absl::Status CheckStats(const v1::Player& player) {
  if (player.stats().size() > kMaxStats)
    return LimitExceeded("stats", player.stats().size(), kMaxStats, "entries");
  for (const auto& [name, amount] : player.stats()) {
    LK_RETURN_IF_ERROR(CheckId("a name in stats", name));
    LK_RETURN_IF_ERROR(
        CheckNumber(absl::StrCat("stats[", Quoted(name), "]"), amount, -kMaxAmount, kMaxAmount));
  }
  const auto& ids = player.equipment_inventory_ids();
  return CheckEach("equipment_inventory_ids", ids, kMaxEquipmentInventories, [&](const std::string& id) {
    return std::count(ids.begin(), ids.end(), id) > 1
               ? InvalidField("the entry", absl::StrCat(Quoted(id), " is listed twice"))
               : CheckEntry(id);
  });
}

absl::Status CheckPoints(const v1::Setup& setup, const v1::Points& points) {
  LK_RETURN_IF_ERROR(CheckId("name", points.name()));
  const auto is_it = [&](const v1::Points& other) { return other.name() == points.name(); };
  if (std::count_if(setup.points().begin(), setup.points().end(), is_it) > 1)
    return InvalidField("name", absl::StrCat(Quoted(points.name()), " is listed twice"));
  if (points.positions().empty()) return InvalidField("positions", "must have at least one entry");
  return CheckEach("positions", points.positions(), kMaxListEntries,
                   [](const v1::Vector& point) { return CheckPoint("the entry", point); });
}

absl::Status CheckAim(const v1::Input& input) {
  const bool damages = input.kind() == v1::INPUT_KIND_DAMAGE;
  if (!input.part().empty() && !damages && input.kind() != v1::INPUT_KIND_ATTACK)
    return InvalidField("part", "counts only for an attack or damage");
  if (!input.tags().empty() && !damages) return InvalidField("tags", "count only for damage");
  return FirstError(
      {CheckOptionalId("part", input.part()), CheckEach("tags", input.tags(), kMaxCues, CheckEntry)});
}

absl::Status CheckPlayer(const v1::Player& player) {
  LK_RETURN_IF_ERROR(CheckId("player_id", player.player_id()));
  if (IsAiName(player.player_id())) {
    return InvalidField("player_id", absl::StrCat(Quoted(player.player_id()), " is kept for an AI actor"));
  }
  LK_RETURN_IF_ERROR(CheckOptionalId("inventory_id", player.inventory_id()));
  LK_RETURN_IF_ERROR(CheckOptionalId("wallet_inventory_id", player.wallet_inventory_id()));
  if (!player.wallet_inventory_id().empty() && player.inventory_id().empty())
    return InvalidField("wallet_inventory_id", "has no meaning without an inventory_id");
  LK_RETURN_IF_ERROR(CheckOptionalId("class_id", player.class_id()));
  LK_RETURN_IF_ERROR(CheckStats(player));
  LK_RETURN_IF_ERROR(CheckPoint("position", player.position()));
  LK_RETURN_IF_ERROR(CheckYaw("yaw", player.yaw()));
  LK_RETURN_IF_ERROR(CheckNumber("max_health", player.max_health(), 0, kMaxAmount));
  return CheckNumber("health", player.health(), 0,
                     player.max_health() > 0 ? player.max_health() : kMaxAmount);
}

absl::Status CheckObstacle(const v1::Obstacle& obstacle) {
  const v1::Vector& min = obstacle.min();
  const v1::Vector& max = obstacle.max();
  LK_RETURN_IF_ERROR(CheckPoint("min", min));
  LK_RETURN_IF_ERROR(CheckPoint("max", max));
  if (min.x() < max.x() && min.y() < max.y() && min.z() < max.z()) return absl::OkStatus();
  return InvalidField("max", "must be greater than min in each of x, y and z");
}

absl::Status CheckSender(const v1::Input& input, const std::string& sender_id) {
  if (sender_id.empty()) return absl::OkStatus();
  if (input.kind() > v1::INPUT_KIND_USE_ITEM) return ServerOnlyInput(input.kind());
  if (!input.actor_id().empty() && input.actor_id() != sender_id)
    return NotOwnActor(sender_id, input.actor_id());
  if (IsAiName(sender_id)) return NotOwnActor(sender_id, sender_id);
  return absl::OkStatus();
}

absl::Status CheckInput(const v1::Input& input, const std::string& sender_id) {
  const v1::InputKind kind = input.kind();
  if (kind == v1::INPUT_KIND_UNSPECIFIED || !v1::InputKind_IsValid(kind)) {
    return InvalidField("kind", absl::StrCat("must be an input kind, not ", kind));
  }
  LK_RETURN_IF_ERROR(CheckSender(input, sender_id));
  const bool sets_key = kind == v1::INPUT_KIND_SET_BLACKBOARD;
  const bool needs_actor = sender_id.empty() && kind <= v1::INPUT_KIND_USE_ITEM;
  const bool needs_target = kind > v1::INPUT_KIND_USE_ITEM && !sets_key && input.actor_id().empty();
  // Most of an input's ids are empty, and a call for each shows in the cost of a tick.
  const auto check_id = [](absl::string_view field, const std::string& id, bool needed) {
    return needed || !id.empty() ? CheckId(field, id) : absl::OkStatus();
  };
  LK_RETURN_IF_ERROR(check_id("actor_id", input.actor_id(), needs_actor));
  LK_RETURN_IF_ERROR(check_id("target_id", input.target_id(), needs_target));
  LK_RETURN_IF_ERROR(check_id("name", input.name(), sets_key || kind == v1::INPUT_KIND_ATTACK));
  LK_RETURN_IF_ERROR(check_id("item_id", input.item_id(), kind == v1::INPUT_KIND_USE_ITEM));
  if (!input.part().empty() || !input.tags().empty()) LK_RETURN_IF_ERROR(CheckAim(input));
  LK_RETURN_IF_ERROR(CheckPoint("position", input.position()));
  LK_RETURN_IF_ERROR(CheckYaw("yaw", input.yaw()));
  if (input.tick() < 0 || input.slot() < 0)
    return FirstError({CheckRange("tick", input.tick(), 0), CheckRange("slot", input.slot(), 0)});
  return CheckNumber("amount", input.amount(), sets_key ? -kMaxAmount : 0, kMaxAmount);
}

absl::Status CheckRadialDamage(const v1::RadialDamage& blast) {
  LK_RETURN_IF_ERROR(CheckPoint("origin", blast.origin()));
  LK_RETURN_IF_ERROR(CheckNumber("base_damage", blast.base_damage(), 0, kMaxAmount));
  LK_RETURN_IF_ERROR(CheckNumber("minimum_damage", blast.minimum_damage(), 0, kMaxAmount));
  LK_RETURN_IF_ERROR(CheckNumber("radius", blast.radius(), 0, kMaxCoordinate));
  LK_RETURN_IF_ERROR(CheckNumber("inner_radius", blast.inner_radius(), 0, blast.radius()));
  LK_RETURN_IF_ERROR(CheckNumber("falloff", blast.falloff(), 0, kMaxFalloff));
  LK_RETURN_IF_ERROR(CheckOptionalId("causer_id", blast.causer_id()));
  LK_RETURN_IF_ERROR(CheckOptionalId("name", blast.name()));
  LK_RETURN_IF_ERROR(CheckEach("ignore_ids", blast.ignore_ids(), kMaxPlayers + kMaxAiActors, CheckEntry));
  return CheckEach("cues", blast.cues(), kMaxCues, CheckEntry);
}

}  // namespace

absl::Status ValidatePlayer(const v1::Player& player) { return CheckPlayer(player); }

absl::Status ValidateSetup(const v1::Setup& setup) {
  LK_RETURN_IF_ERROR(CheckOptionalId("encounter_id", setup.encounter_id()));
  LK_RETURN_IF_ERROR(CheckOptionalId("boss_id", setup.boss_id()));
  if (!v1::Clock_IsValid(setup.clock()))
    return InvalidField("clock", absl::StrCat("has no value ", setup.clock()));
  LK_RETURN_IF_ERROR(CheckPoint("boss_position", setup.boss_position()));
  LK_RETURN_IF_ERROR(CheckYaw("boss_yaw", setup.boss_yaw()));
  LK_RETURN_IF_ERROR(CheckRange("max_rewind_ticks", setup.max_rewind_ticks(), -1, kMaxRewindTicks));
  if (setup.pause_after_ms() != 0)
    LK_RETURN_IF_ERROR(
        CheckRange("pause_after_ms", setup.pause_after_ms(), kLeastPauseAfterMs, kMostPauseAfterMs));
  LK_RETURN_IF_ERROR(CheckOptionalId("party_inventory_id", setup.party_inventory_id()));
  LK_RETURN_IF_ERROR(CheckOptionalId("party_owner_id", setup.party_owner_id()));
  LK_RETURN_IF_ERROR(CheckEach("points", setup.points(), kMaxListEntries,
                               [&](const v1::Points& points) { return CheckPoints(setup, points); }));
  LK_RETURN_IF_ERROR(CheckEach("obstacles", setup.obstacles(), kMaxObstacles, CheckObstacle));
  return CheckEach("players", setup.players(), kMaxPlayers, [&](const v1::Player& player) {
    for (const v1::Player& earlier : setup.players()) {
      if (&earlier == &player) break;
      if (earlier.player_id() != player.player_id()) continue;
      return InvalidField("player_id", absl::StrCat(Quoted(player.player_id()), " is listed twice"));
    }
    return CheckPlayer(player);
  });
}

absl::Status ValidateCommand(const v1::Command& command, bool player_inputs) {
  switch (command.kind()) {
    case v1::COMMAND_KIND_INPUTS:
      LK_RETURN_IF_ERROR(CheckOptionalId("sender_id", command.sender_id()));
      if (!command.sender_id().empty() && !player_inputs) return PlayerInputsOff();
      return CheckEach("inputs", command.inputs(), kMaxInputs,
                       [&](const v1::Input& input) { return CheckInput(input, command.sender_id()); });
    case v1::COMMAND_KIND_RADIAL_DAMAGE:
      return CheckRadialDamage(command.radial_damage());
    case v1::COMMAND_KIND_JOIN:
      return CheckPlayer(command.player());
    case v1::COMMAND_KIND_LEAVE:
      return CheckId("player_id", command.player_id());
    case v1::COMMAND_KIND_ITEM_REFUSED:
    case v1::COMMAND_KIND_ABANDON:
      return CheckText("reason", command.reason(), kMaxReasonBytes);
    case v1::COMMAND_KIND_END:
    case v1::COMMAND_KIND_PAUSE:
    case v1::COMMAND_KIND_RESUME:
    case v1::COMMAND_KIND_ITEM_CONSUMED:
      return absl::OkStatus();
    default:
      return InvalidField("kind", absl::StrCat("must be a command kind, not ", command.kind()));
  }
}

}  // namespace lairkeep::combat::sim
