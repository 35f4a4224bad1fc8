// Any bytes, as an expression, must give a printable error with a token, or else a boss whose fight stays
// sound. scripts/fuzz.sh runs it.
#include <cstdint>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "combat/content/compile.h"
#include "combat/sim/fight.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace {

constexpr char kBoss[] = R"(id: b
boss: {health: 9}
players: {classes: {mage: {}}}
blackboard: {flag: bool, mood: [calm, wild]}
variables: {n: 2}
points: {row: [[1, 0, 0], [2, 0, 0]]}
auras: {mark: {}}
adds: {imp: {health: 1, tree: {wait: 1}}}
tree: {services: [detect: 99], wait: 1}
triggers: [{event: pulled, do: [{summon: imp}, )";

// The first byte chooses one, and so the type that is wanted.
constexpr const char* kEffects[] = {"{set: {key: n, value: @}}",
                                    "{cue: x, if: @}",
                                    "{apply: mark, who: @}",
                                    "{move: {to: @}}",
                                    "{let: {x: @}}, {cue: x, after: 9}",
                                    "{set: {key: mood, value: @}}"};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace lairkeep;  // NOLINT(google-build-using-namespace)
  if (size == 0) return 0;
  const std::string quoted =
      "'" + absl::StrReplaceAll({reinterpret_cast<const char*>(data) + 1, size - 1}, {{"'", "''"}}) + "'";
  const combat::CompiledBoss boss = combat::CompileBoss(
      "", absl::StrCat(kBoss, absl::StrReplaceAll(kEffects[data[0] % std::size(kEffects)], {{"@", quoted}}),
                       "]}]"));
  for (const combat::v1::Diagnostic& diagnostic : boss.diagnostics) {
    const std::string& message = diagnostic.message();
    if (TokenOf(absl::UnknownError(message)).empty() || Printable(message) != message) std::abort();
  }
  if (boss.definition == nullptr) return 0;
  combat::v1::Setup setup;
  setup.add_players()->set_player_id("ann");
  combat::Fight fight = combat::Fight::Create(boss.definition, setup).value();
  combat::Events events;
  fight.Tick(events);
  // Restoring checks that every number is finite and within its range.
  if (!combat::Fight::Restore(boss.definition, fight.Save()).ok()) std::abort();
  return 0;
}
