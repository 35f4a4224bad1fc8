// What runs beside a node while it is active.
#include <algorithm>

#include "combat/content/read_formulas.h"
#include "combat/content/read_tree.h"
#include "combat/sim/limits.h"

namespace lairkeep::combat::content {
namespace {

using sim::KeyType;
using sim::ServiceKind;

void ReadDetect(Context& context, Section& section, sim::Service& service) {
  service.distance = section.Required("radius").Positive(kMaxCoordinate);
  const std::string rules[] = {"first_seen", "nearest", "threat"};  // In the order of Targeting.
  service.targeting =
      static_cast<sim::Targeting>(std::max(section.Optional("by").Choice("targeting rule", rules), 0));
  service.melee_range = section.Optional("melee_range").Number(0, kMaxCoordinate, 500);
  service.key = std::max(context.ReadWritableKey(section.Optional("key"), {KeyType::kActor}, "an actor key"),
                         sim::kTargetKey);
}

void ReadDistance(Context& context, Section& section, sim::Service& service) {
  const Field key = section.Required("key");
  const Field at_least = section.Optional("at_least");
  service.key =
      at_least.present()
          ? context.ReadWritableKey(key, {KeyType::kBool}, R"(a bool key, as there is an "at_least")")
          : context.ReadWritableKey(key, {KeyType::kNumber}, R"(a number key, as there is no "at_least")");
  service.distance = at_least.Number(0, kMaxCoordinate);
  service.place = ReadPlace(context, section.Optional("to"), sim::kTargetKey);
}

void ReadDirection(Context& context, Section& section, sim::Service& service) {
  const Field key = section.Required("key");
  service.key = context.ReadKey(key);
  const std::vector<std::string> sides = {"ahead", "left", "right"};  // In the order of Side.
  if (service.key >= 0 && context.definition.keys[service.key].values != sides) {
    key.Reject("must be a key that is declared as [ahead, left, right]");
  }
  service.distance = section.Optional("ahead").Number(0, kMaxCoordinate, 50);
  service.place = ReadPlace(context, section.Optional("to"), sim::kTargetKey);
}

void ReadRoll(Context& context, Section& section, sim::Service& service) {
  service.key = context.ReadWritableKey(section.Required("key"), {KeyType::kNumber}, "a number key");
  service.max = static_cast<int32_t>(section.Optional("max").Integer(1, kMaxCount, 100));
  service.min = static_cast<int32_t>(section.Optional("min").Integer(-kMaxCount, service.max, 1));
}

sim::Service ReadEffect(Context& context, ServiceKind kind, Section& section) {
  sim::Service service{.kind = kind};
  switch (kind) {
    case ServiceKind::kDetect:
      ReadDetect(context, section, service);
      break;
    case ServiceKind::kDistance:
      ReadDistance(context, section, service);
      break;
    case ServiceKind::kDirection:
      ReadDirection(context, section, service);
      break;
    case ServiceKind::kRandomRoll:
      ReadRoll(context, section, service);
      break;
    case ServiceKind::kSpeed:
      service.speed = section.Required("speed").Number(0, kMaxCoordinate);
      break;
    case ServiceKind::kSpawnHazard:
      service.blast = context.blasts.Find(section.Required("blast"));
      service.place = ReadPlace(context, section.Optional("where"), sim::kTargetKey);
      break;
  }
  return service;
}

// A service with no interval runs once, on entry.
void ReadSchedule(Section& section, tree::Service& service) {
  const Field interval = section.Optional("interval");
  const Field deviation = section.Optional("deviation");
  const Field on_entry = section.Optional("tick_on_entry");
  service.interval = ReadPositiveTicks(interval, 0);
  service.deviation = ReadTicks(deviation);
  service.tick_on_entry = on_entry.Bool(!interval.present());
  if (interval.present()) return;
  deviation.Reject(R"(needs an "interval")");
  if (!service.tick_on_entry)
    on_entry.Reject(R"(cannot be false without an "interval": the service would never run)");
}

}  // namespace

void ReadService(Context& context, const Field& field, tree::Program& program) {
  // Both in the order of ServiceKind.
  const std::string words[] = {"detect", "distance", "direction", "random_roll", "speed", "spawn_hazard"};
  const char* const shorthands[] = {"radius", "key", "key", "key", "speed", "blast"};
  Section entry(field);
  const auto [word, settings] = entry.OneOf(words);
  if (word < 0) return;
  const auto kind = static_cast<ServiceKind>(word);
  Section section(settings, shorthands[word]);
  tree::Service service{.service = static_cast<int32_t>(context.definition.services.size())};
  context.definition.services.push_back(ReadEffect(context, kind, section));
  if (kind != ServiceKind::kSpeed) ReadSchedule(section, service);
  program.Attach(service);
}

}  // namespace lairkeep::combat::content
