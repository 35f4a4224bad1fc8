#include "tools/demo/demo.h"

#include <deque>
#include <span>

#include "absl/strings/str_format.h"
#include "combat/content/compile.h"
#include "combat/sim/limits.h"
#include "common/base/clock.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "tools/balance/bots/bot.h"
#include "tools/balance/studies/plan.h"
#include "tools/demo/bag.h"
#include "tools/demo/narrator.h"
#include "tools/demo/town.h"

namespace lairkeep::combat {
namespace {

constexpr char kDemoRealm[] = "demo";
constexpr int kTicksPerTurn = 3;
constexpr int64_t kLongestDemoTicks = 600 * kTicksPerSecond;
constexpr int64_t kPotionsEach = 3;

struct Hero {
  const char* name;
  float skill;
  float y;
};
constexpr Hero kParty[] = {
    {"aria", 0.5F, -150}, {"borin", 0.2F, 200}, {"cleo", 0.9F, -500}, {"dax", 0.7F, 550}};
// For a boss that has classes.
constexpr Hero kRaid[] = {{"aria", 0.9F, -150}, {"borin", 0.9F, 200}, {"cleo", 1, -500},
                          {"dax", 0.9F, 550},   {"eno", 0.8F, -850},  {"fay", 1, 900},
                          {"gil", 0.9F, -1200}, {"hana", 0.8F, 1250}};

class Demo {
 public:
  Demo(const DemoOptions& options, ExplainError explain, std::ostream& out)
      : options_(options),
        explain_(explain),
        out_(out),
        run_id_(RandomId().substr(0, 8)),
        client_({.inventory = options.EndpointAt(options.inventory_address),
                 .combat = options.EndpointAt(options.combat_address),
                 .realm = kDemoRealm,
                 .wait_for_service = false}) {}

  absl::Status Run() {
    LK_RETURN_IF_ERROR(Gather());
    LK_RETURN_IF_ERROR(Play());
    if (encounter_.status() == v1::ENCOUNTER_STATUS_VICTORY) {
      LK_RETURN_IF_ERROR(Collect());
    } else {
      out_ << "\nNo loot this time. Another --seed gives another fight.\n";
    }
    if (!options_.fight_only)
      VisitTown(client_, run_id_, options_.boss_id, options_.lose_loot || !options_.access.credential, out_);
    out_ << "\nTo run this fight again from its recording:\n  lairkeep replay --address "
         << options_.combat_address << " --realm " << kDemoRealm << " --encounter "
         << encounter_.encounter_id() << '\n';
    return absl::OkStatus();
  }

 private:
  absl::Status Gather() {
    v1::GetBossRequest wanted;
    wanted.set_boss_id(options_.boss_id);
    LK_ASSIGN_OR_RETURN(const auto stored, CallCombat(wanted));
    const CompiledBoss boss = CompileStoredBoss(options_.boss_id, stored.boss().text());
    LK_RETURN_IF_ERROR(StatusOf(boss));
    const std::span<const Hero> party =
        boss.definition->players.classes.empty() ? std::span<const Hero>(kParty) : kRaid;

    v1::CreateEncounterRequest request;
    request.set_encounter_id("demo-" + run_id_);
    request.set_boss_id(options_.boss_id);
    request.set_seed(options_.seed);
    request.set_clock(v1::CLOCK_MANUAL);
    for (const Hero& hero : party) {
      DemoBag& bag = bags_.emplace_back(client_, absl::StrCat(hero.name, "-", run_id_));
      LK_RETURN_IF_ERROR(explain_(bag.Create(hero.name, "potion", kPotionsEach), options_.inventory_address));
      bots_.emplace_back(hero.name, static_cast<uint64_t>(options_.seed) + bots_.size(), hero.skill);
      v1::Player& player = *request.add_players();
      player.set_player_id(hero.name);
      player.set_inventory_id(bag.id());
      player.set_class_id(
          balance::UsualClass(*boss.definition, request.players_size() - 1, static_cast<int>(party.size())));
      player.mutable_position()->set_x(1500);
      player.mutable_position()->set_y(hero.y);
    }
    LK_ASSIGN_OR_RETURN(const auto created, CallCombat(request));
    encounter_ = created.encounter();

    out_ << absl::StrFormat("%d bots, with %d potions each in their inventories, face %s (%.0f health).\n\n",
                            party.size(), kPotionsEach, Printable(BossName(encounter_)),
                            encounter_.actors(0).max_health());
    return absl::OkStatus();
  }

  absl::Status Play() {
    Narrator narrator(encounter_, out_);
    const absl::Time start = SteadyNow();
    while (encounter_.status() == v1::ENCOUNTER_STATUS_RUNNING) {
      if (encounter_.tick() >= kLongestDemoTicks)
        return absl::AbortedError("the bots give up after ten minutes of fighting");
      LK_ASSIGN_OR_RETURN(const auto step, CallCombat(NextStep()));
      encounter_ = step.encounter();
      for (const v1::Event& event : step.events()) {
        narrator.Tell(event);
        for (Bot& bot : bots_) bot.Observe(event);
      }
      if (options_.speed == 0) continue;
      const absl::Time due = start + absl::Seconds(encounter_.tick()) / (kTicksPerSecond * options_.speed);
      client_.PollUntil([] { return false; }, due - SteadyNow());
    }
    return absl::OkStatus();
  }

  v1::StepEncounterRequest NextStep() {
    v1::StepEncounterRequest request;
    request.set_encounter_id(encounter_.encounter_id());
    request.set_ticks(kTicksPerTurn);
    for (Bot& bot : bots_) {
      for (v1::Input& input : bot.Act(encounter_)) *request.add_inputs() = std::move(input);
    }
    return request;
  }

  absl::Status Collect() {
    out_ << "\nThe bots' inventory streams report:\n";
    for (DemoBag& bag : bags_) {
      const auto its_loot = [&](const v1::Loot& loot) {
        return loot.inventory_id() == bag.id() && !loot.items().empty();
      };
      if (std::none_of(encounter_.loot().begin(), encounter_.loot().end(), its_loot)) continue;
      const std::optional<std::string> report = bag.AwaitLoot();
      if (!report) {
        return absl::DeadlineExceededError(absl::StrCat(
            "no loot reached ", bag.id(), "; `lairkeep deliveries list --realm ", kDemoRealm, "` says why"));
      }
      out_ << absl::StrFormat("  %-15s %s\n", bag.id(), Printable(*report)) << std::flush;
    }
    return absl::OkStatus();
  }

  template <typename Request>
  absl::StatusOr<typename client::Response<Request>::Type> CallCombat(Request request) {
    client::Reply<Request> reply = client_.Call(std::move(request));
    LK_RETURN_IF_ERROR(explain_(reply.status, options_.combat_address));
    return std::move(reply.response);
  }

  const DemoOptions& options_;
  const ExplainError explain_;
  std::ostream& out_;
  const std::string run_id_;
  client::Client client_;
  std::deque<DemoBag> bags_;
  std::vector<Bot> bots_;
  v1::Encounter encounter_;
};

}  // namespace

absl::Status RunDemo(const DemoOptions& options, ExplainError explain, std::ostream& out) {
  return Demo(options, explain, out).Run();
}

}  // namespace lairkeep::combat
