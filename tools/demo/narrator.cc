#include "tools/demo/narrator.h"

#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "combat/sim/limits.h"
#include "common/base/text.h"

namespace lairkeep::combat {
namespace {

constexpr size_t kBarTenths = 10;

bool IsAi(const std::string& actor_id) { return actor_id == "boss" || absl::StartsWith(actor_id, "boss/"); }

std::string Whole(float number) { return absl::StrFormat("%.0f", number); }

double Seconds(int64_t ticks) { return static_cast<double>(ticks) / kTicksPerSecond; }

}  // namespace

std::string StatusWord(v1::EncounterStatus status) {
  return absl::AsciiStrToLower(absl::StripPrefix(v1::EncounterStatus_Name(status), "ENCOUNTER_STATUS_"));
}

std::string BossName(const v1::Encounter& encounter) {
  const std::string& name = encounter.actors(0).name();
  // Without a title such as ", the Drowned".
  return name.substr(0, name.find(','));
}

ReplayObserver NarrateTo(std::ostream& out) {
  return [&out, narrator = std::optional<Narrator>()](const Fight& fight, const Events& events) mutable {
    if (!narrator) {
      v1::Encounter opening;
      fight.Describe(Detail::kFull, opening);
      narrator.emplace(opening, out);
    }
    google::protobuf::RepeatedPtrField<v1::Event> messages;
    fight.Describe(events, messages);
    for (const v1::Event& event : messages) narrator->Tell(event);
  };
}

Narrator::Narrator(const v1::Encounter& opening, std::ostream& out)
    : out_(out),
      boss_name_(BossName(opening)),
      boss_max_health_(opening.actors(0).max_health()),
      tenths_left_(kBarTenths) {}

void Narrator::Tell(const v1::Event& event) {
  const std::string sentence = Sentence(event);
  if (sentence.empty()) return;
  out_ << absl::StrFormat("%6.1fs  ", Seconds(event.tick())) << Printable(sentence) << '\n' << std::flush;
}

std::string Narrator::Name(const std::string& actor_id) const {
  return actor_id == "boss" ? boss_name_ : std::string(absl::StripPrefix(actor_id, "boss/"));
}

std::string Narrator::Damage(const v1::Event& event) {
  if (!IsAi(event.target_id())) {
    return absl::StrCat("  ", Name(event.target_id()), " takes ", Whole(event.amount()),
                        event.name().empty() ? "" : " from ", event.name(), ", ", Whole(event.health()),
                        " left");
  }
  const auto tenths =
      static_cast<size_t>(std::ceil(std::min(event.health() / boss_max_health_, 1.0F) * kBarTenths));
  if (event.target_id() != "boss" || std::exchange(tenths_left_, tenths) == tenths) return "";
  return absl::StrCat("[", std::string(2 * tenths, '#'), std::string(2 * (kBarTenths - tenths), '.'), "] ",
                      boss_name_, " is down to ", Whole(event.health()));
}

std::string Narrator::Sentence(const v1::Event& event) {
  const std::string actor = Name(event.actor_id());
  const std::string target = Name(event.target_id());
  switch (event.kind()) {
    case v1::EVENT_KIND_ACTION_STARTED:
      return IsAi(event.actor_id()) ? absl::StrCat(actor, " starts ", event.name()) : "";
    case v1::EVENT_KIND_TELEGRAPH:
      return absl::StrFormat("  %s will land at (%.0f, %.0f) in %.1f s", event.name(), event.position().x(),
                             event.position().y(), Seconds(event.end_tick() - event.tick()));
    case v1::EVENT_KIND_DAMAGE:
      return Damage(event);
    case v1::EVENT_KIND_DODGED:
      return absl::StrCat("  ", target, " dodges ", event.name());
    case v1::EVENT_KIND_AURA_APPLIED:
      return IsAi(event.actor_id())
                 ? absl::StrCat("  ", target, " has ", event.name(),
                                event.stacks() > 1 ? absl::StrCat(" x", event.stacks()) : "")
                 : "";
    case v1::EVENT_KIND_PART_BROKEN:
      return absl::StrCat(target, "'s ", event.name(), " breaks");
    case v1::EVENT_KIND_REVIVED:
      return target + " is revived";
    case v1::EVENT_KIND_TARGET_CHANGED:
      return target.empty() ? "" : absl::StrCat(actor, " goes for ", target);
    case v1::EVENT_KIND_PHASE_CHANGED:
      return event.name().empty() ? "" : absl::StrCat(actor, " enters a new phase: ", event.name());
    case v1::EVENT_KIND_ITEM_USED:
      return absl::StrCat("  ", actor, " uses a ", event.name(),
                          target.empty() ? ", and" : " on " + target + ", who", " is back to ",
                          Whole(event.health()));
    case v1::EVENT_KIND_ITEM_REFUSED:
      return absl::StrCat("  ", actor, " cannot use a ", event.name(), ": ", event.reason());
    case v1::EVENT_KIND_SUMMONED:
      return absl::StrCat(actor, " summons ", target);
    case v1::EVENT_KIND_RESET:
      return "The fight resets: " + event.reason();
    case v1::EVENT_KIND_JOINED:
      return actor + " joins";
    case v1::EVENT_KIND_LEFT:
      return actor + " leaves";
    case v1::EVENT_KIND_DIED:
      return absl::StrCat(actor, " dies", target.empty() ? "" : ", slain by ", target);
    case v1::EVENT_KIND_LOOT:
      return absl::StrCat("  ", actor.empty() ? "the party" : actor, " wins ", event.quantity(), " ",
                          event.name());
    case v1::EVENT_KIND_ENDED:
      return "The fight is over: " + StatusWord(event.status());
    default:
      return "";
  }
}

}  // namespace lairkeep::combat
