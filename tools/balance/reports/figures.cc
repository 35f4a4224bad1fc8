#include "tools/balance/reports/figures.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "combat/frames/area_frames.h"
#include "combat/frames/trees.h"
#include "combat/sim/areas.h"
#include "combat/sim/limits.h"
#include "common/base/text.h"
#include "tools/balance/reports/report.h"

namespace lairkeep::combat::report {
namespace {

using balance::Ending;

constexpr int32_t kMostBins = 40;

template <typename Part>
Json Ratio(Part part, int64_t whole) {
  return whole == 0 ? Json() : Figure(static_cast<double>(part) / static_cast<double>(whole));
}

// The most damage first.
Json AttackFigures(const std::map<std::string, balance::AttackTally>& attacks, int64_t fights) {
  std::vector<std::pair<std::string, balance::AttackTally>> sorted(attacks.begin(), attacks.end());
  std::ranges::sort(sorted, [](const auto& a, const auto& b) {
    return std::tie(b.second.damage, a.first) < std::tie(a.second.damage, b.first);
  });
  Json rows = Json::array();
  for (const auto& [name, attack] : sorted) {
    rows.push_back({{"attack", name},
                    {"damage", Ratio(attack.damage, fights)},
                    {"hits", Ratio(attack.hits, fights)},
                    {"dodged", Ratio(attack.dodged, fights)},
                    {"kills", Ratio(attack.kills, fights)}});
  }
  return rows;
}

Json TreeFigures(const Definition& definition, size_t index, const balance::Tally& total, int64_t fights) {
  Json tree = frames::TreeOutline(definition, index);
  for (size_t node = 0; node < tree["nodes"].size(); ++node) {
    const balance::NodeTally& tally = total.nodes[index][node];
    tree["nodes"][node].update(
        {{"runs", Ratio(tally.runs, fights)}, {"ran_in", Ratio(tally.fights, fights)}});
  }
  return tree;
}

bool PlayersCanInterrupt(const Definition& definition, const sim::Attack& attack) {
  return std::ranges::any_of(definition.players.attacks, [&](const sim::PlayerAttack& own) {
    return std::ranges::any_of(definition.EffectsOf(own.effects), [&](const sim::Effect& effect) {
      return effect.verb == sim::Verb::kInterrupt && (effect.tags == 0 || (effect.tags & attack.tags) != 0);
    });
  });
}

Json MechanicFigures(const Definition& definition, const balance::Tally& total, int64_t fights) {
  Json rows = Json::array();
  const auto add = [&](Texts name, const std::string& task, const balance::MechanicTally& tally) {
    if (tally.times == 0) return;
    rows.push_back({{"mechanic", definition.Text(name)},
                    {"task", task},
                    {"times", Ratio(tally.times, fights)},
                    {"failure_rate", Ratio(tally.failures, tally.times)}});
  };
  for (size_t index = 0; index < definition.areas.size(); ++index)
    add(definition.areas[index].name, frames::HintName(sim::HintOf(definition.areas[index], kBossActor)),
        total.areas[index]);
  for (size_t index = 0; index < definition.attacks.size(); ++index) {
    if (PlayersCanInterrupt(definition, definition.attacks[index]))
      add(definition.attacks[index].name, "interrupt", total.attacks[index]);
  }
  return rows;
}

// Whole seconds that hold every win of the study, so that two bosses' histograms line up.
struct Bins {
  int32_t from = 0;
  int32_t step = 1;
  int32_t count = 0;

  int32_t Of(int32_t ticks) const { return (ticks / kTicksPerSecond - from) / step; }
};

Bins BinsOf(const balance::Study& study) {
  int32_t least = kMaxFightTicks;
  int32_t most = 0;
  for (const balance::Findings& findings : study.findings) {
    for (const balance::Score& score : findings.scores) {
      if (score.ending != Ending::kWin) continue;
      least = std::min(least, score.ticks);
      most = std::max(most, score.ticks);
    }
  }
  Bins bins;
  for (const int32_t step : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600}) {
    bins = {.from = least / kTicksPerSecond / step * step, .step = step};
    bins.count = bins.Of(most) + 1;
    if (bins.count <= kMostBins) break;
  }
  return bins;
}

Json TimeToKill(const balance::Findings& findings, const Bins& bins) {
  const std::vector<int> wins = findings.RunsEnding(Ending::kWin);
  if (wins.empty()) return nullptr;
  const auto at = [&](int percent) {
    return Ratio(findings.scores[wins[balance::PercentileIndex(wins.size(), percent)]].ticks,
                 kTicksPerSecond);
  };
  std::vector<int> counts(static_cast<size_t>(bins.count));
  for (const int run : wins) ++counts[bins.Of(findings.scores[run].ticks)];
  return {{"min", at(0)},   {"p10", at(10)},
          {"p50", at(50)},  {"p90", at(90)},
          {"max", at(100)}, {"histogram", {{"from", bins.from}, {"step", bins.step}, {"wins", counts}}}};
}

Json OutcomeFigures(const balance::Study& study, const balance::Findings& findings) {
  const auto count = [&](Ending ending) {
    return std::ranges::count(findings.scores, ending, &balance::Score::ending);
  };
  const int64_t wins = count(Ending::kWin);
  const int64_t shares = wins * PartySize(study.plan);
  const balance::Interval interval = balance::WilsonInterval(wins, study.plan.runs);
  std::vector<int> fights_by_deaths(static_cast<size_t>(PartySize(study.plan)) + 1);
  double boss_health = 0;
  for (const balance::Score& score : findings.scores) {
    // A player who is revived can die again.
    ++fights_by_deaths[std::min(score.deaths, PartySize(study.plan))];
    boss_health += score.boss_health;
  }
  Json loot = Json::array();
  for (const auto& [item, tally] : findings.total.loot) {
    const int64_t winners = absl::EndsWith(item, balance::kPartySuffix) ? wins : shares;
    loot.push_back({{"item", item},
                    {"chance", Ratio(tally.drops, winners)},
                    {"quantity", Ratio(tally.quantity, winners)}});
  }
  return {{"file", Printable(findings.subject.file)},
          {"wins", wins},
          {"wipes", count(Ending::kWipe)},
          {"timeouts", count(Ending::kTimeout)},
          {"win_rate", Ratio(wins, study.plan.runs)},
          {"win_rate_interval", {Figure(interval.low), Figure(interval.high)}},
          {"time_to_kill", TimeToKill(findings, BinsOf(study))},
          {"boss_health_in_losses", Ratio(boss_health, study.plan.runs - wins)},
          {"fights_by_deaths", fights_by_deaths},
          {"loot", std::move(loot)}};
}

Json ChangeFigures(const balance::Change& change) {
  // In the orders of Confidence and of Measure.
  constexpr const char* kVerdicts[] = {"too few fights", "same", "may be noise", "likely", "changed"};
  const std::pair<const char*, std::string> names[] = {{"win_rate", "win rate"},
                                                       {"time_to_kill", "mean time to kill, s"},
                                                       {"deaths", "deaths"},
                                                       {"items_used", "potions used"},
                                                       {"damage_taken", "damage taken"},
                                                       {"attack_damage", "damage from " + change.name},
                                                       {"loot", change.name + " for each winner"}};
  const auto& [measure, label] = names[static_cast<int>(change.measure)];
  return {{"measure", measure},
          {"name", change.name},
          {"label", label},
          {"pairs", change.pairs},
          {"before", Figure(change.before)},
          {"after", Figure(change.after)},
          {"change", Figure(change.after - change.before)},
          {"interval",
           change.interval ? Json{Figure(change.interval->low), Figure(change.interval->high)} : Json()},
          {"verdict", kVerdicts[static_cast<int>(change.confidence())]}};
}

}  // namespace

Json BossFigures(const CompiledBoss& boss, const balance::Tally& total, int64_t fights) {
  const Definition& definition = *boss.definition;
  Json phases = Json::array();
  for (size_t phase = 1; phase < definition.phases.size(); ++phase) {
    phases.push_back({{"phase", definition.Text(definition.phases[phase].name)},
                      {"entered_in", Ratio(total.phases[phase], fights)}});
  }
  Json trees = Json::array();
  for (size_t index = 0; index < definition.creatures.size(); ++index)
    trees.push_back(TreeFigures(definition, index, total, fights));
  Json healing = Json::array();
  for (const auto& [name, amount] : total.healing)
    healing.push_back({{"attack", name}, {"healing", Ratio(amount, fights)}});
  Json stuck = Json::array();
  for (const auto& [who, tally] : total.stuck) {
    stuck.push_back({{"actor", who},
                     {"stuck_in", Ratio(tally.fights, fights)},
                     {"first_at", Ratio(tally.tick, kTicksPerSecond)},
                     {"x", std::llround(tally.position.x)},
                     {"y", std::llround(tally.position.y)}});
  }
  return {{"id", boss.boss_id},
          {"name", boss.name},
          {"deaths", Ratio(total.deaths, fights)},
          {"items_used", Ratio(total.items_used, fights)},
          {"damage_taken", AttackFigures(total.taken, fights)},
          {"damage_dealt", AttackFigures(total.dealt, fights)},
          {"damage_by_others", AttackFigures(total.dealt_by_others, fights)},
          {"healing", std::move(healing)},
          {"mechanics", MechanicFigures(definition, total, fights)},
          {"stuck", std::move(stuck)},
          {"resets", Ratio(total.resets, fights)},
          {"phases", std::move(phases)},
          {"trees", std::move(trees)}};
}

Json StudyFigures(const balance::Study& study) {
  const balance::Plan& plan = study.plan;
  Json bosses = Json::array();
  for (const balance::Findings& findings : study.findings) {
    bosses.push_back(OutcomeFigures(study, findings));
    bosses.back().update(BossFigures(findings.subject.boss, findings.total, plan.runs));
  }
  Json changes = Json::array();
  for (const balance::Change& change : study.changes) changes.push_back(ChangeFigures(change));
  // A seed is text, as JavaScript's numbers cannot hold every one.
  return {{"runs", plan.runs},
          {"seed", std::to_string(plan.seed)},
          {"players", PartySize(plan)},
          {"skill", Figure(plan.skill)},
          {"potions", plan.potions},
          {"time_limit", plan.time_limit_seconds},
          {"latency", Figure(plan.latency_ms / 1000.0)},
          {"bosses", std::move(bosses)},
          {"changes", std::move(changes)}};
}

// As ASCII, so that no name can drive a terminal.
std::string StudyJson(const balance::Study& study) {
  return StudyFigures(study).dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace lairkeep::combat::report
