// A study's figures as lines for a terminal.
#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/text.h"
#include "common/text/table.h"
#include "tools/balance/reports/figures.h"
#include "tools/balance/reports/report.h"

namespace lairkeep::combat::report {
namespace {

using Row = std::vector<std::string>;

std::string Words(const Json& text) { return Printable(text.get<std::string>()); }

// To three significant digits or so, so that a rare thing never reads as 0.
std::string Amount(double value) {
  const double size = std::abs(value);
  if (size > 0 && size < 0.01)
    return absl::StrFormat("%.*f", std::min(1 - static_cast<int>(std::floor(std::log10(size))), 8), value);
  return absl::StrFormat("%.*f", size >= 100 || size == 0 ? 0 : (size >= 10 ? 1 : 2), value);
}

// Only none and all read as 0% and 100%.
std::string Percent(double fraction) {
  if (fraction > 0 && fraction < 0.0005) return "<0.1%";
  if (fraction >= 0.9995 && fraction < 1) return ">99.9%";
  return absl::StrFormat("%.1f%%", fraction * 100);
}

std::string Counted(int64_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

// After a blank line. The first row holds the headings; with no other there is no table.
std::string Table(const std::vector<Row>& rows) {
  return rows.size() < 2 ? "" : "\n" + FormatTable(rows, OtherColumns::kRight);
}

std::string Headline(const Json& boss) {
  const Json& interval = boss["win_rate_interval"];
  std::string text = absl::StrFormat("\n%s (%s)\n  win rate      %s (95%% interval %s to %s): %s, %s, %s\n",
                                     Words(boss["name"]), Words(boss["file"]), Percent(boss["win_rate"]),
                                     Percent(interval[0]), Percent(interval[1]), Counted(boss["wins"], "win"),
                                     Counted(boss["wipes"], "wipe"), Counted(boss["timeouts"], "timeout"));
  if (const Json& time = boss["time_to_kill"]; !time.is_null()) {
    absl::StrAppend(&text, "  time to kill  median ", Amount(time["p50"]), " s (min ", Amount(time["min"]),
                    ", p10 ", Amount(time["p10"]), ", p90 ", Amount(time["p90"]), ", max ",
                    Amount(time["max"]), ")\n");
  }
  if (const Json& left = boss["boss_health_in_losses"]; !left.is_null())
    absl::StrAppend(&text, "  in a loss     the boss keeps ", Percent(left), " of its health\n");
  absl::StrAppend(&text, "  each fight    ", Amount(boss["deaths"]), " deaths, ", Amount(boss["items_used"]),
                  " potions used\n");
  if (boss["resets"] != 0)
    absl::StrAppend(&text, "  resets        ", Amount(boss["resets"]),
                    " a fight, when the boss left its leash or could reach nobody\n");
  for (const Json& stuck : boss["stuck"]) {
    absl::StrAppend(&text, "  stuck         ", Words(stuck["actor"]), " found no way in ",
                    Percent(stuck["stuck_in"]), " of fights, first at (", stuck["x"].dump(), ", ",
                    stuck["y"].dump(), ") after ", Amount(stuck["first_at"]), " s\n");
  }
  Row phases;
  for (const Json& phase : boss["phases"])
    phases.push_back(Words(phase["phase"]) + " " + Percent(phase["entered_in"]));
  if (!phases.empty()) absl::StrAppend(&text, "  phases        ", absl::StrJoin(phases, ", "), "\n");
  return text;
}

std::string AttackTable(const std::string& title, const Json& attacks) {
  std::vector<Row> rows = {{title, "damage", "hits", "dodged", "kills"}};
  for (const Json& attack : attacks) {
    rows.push_back({"  " + Words(attack["attack"]), Amount(attack["damage"]), Amount(attack["hits"]),
                    Amount(attack["dodged"]), Amount(attack["kills"])});
  }
  return Table(rows);
}

std::string MechanicTable(const Json& mechanics) {
  std::vector<Row> rows = {{"Mechanics", "players must", "times a fight", "failed"}};
  for (const Json& each : mechanics)
    rows.push_back({"  " + Words(each["mechanic"]), Words(each["task"]), Amount(each["times"]),
                    Percent(each["failure_rate"])});
  return Table(rows);
}

std::string HealingTable(const Json& healing) {
  std::vector<Row> rows = {{"Healed by the party, each fight", "healing"}};
  for (const Json& each : healing) rows.push_back({"  " + Words(each["attack"]), Amount(each["healing"])});
  return Table(rows);
}

std::string LootTable(const Json& loot) {
  std::vector<Row> rows = {{"Loot for each winner", "chance", "mean"}};
  for (const Json& item : loot) {
    if (!item["chance"].is_null())
      rows.push_back({"  " + Words(item["item"]), Percent(item["chance"]), Amount(item["quantity"])});
  }
  return Table(rows);
}

std::string NodeTitle(const Json& node) {
  return Words(node["kind"]) + (node["name"] == "" ? "" : " " + Words(node["name"]));
}

std::string TreeTable(const Json& tree) {
  std::vector<Row> rows = {{"Tree of " + Words(tree["actor"]), "line", "runs a fight", "ran in"}};
  for (const Json& node : tree["nodes"]) {
    rows.push_back({std::string(2 + 2 * node["depth"].get<size_t>(), ' ') + NodeTitle(node),
                    node["line"].dump(), Amount(node["runs"]),
                    node["runs"] == 0 ? "never" : Percent(node["ran_in"])});
  }
  return Table(rows);
}

// Names only the top of each branch that never ran.
std::string NeverRan(const Json& boss) {
  std::string text;
  for (const Json& tree : boss["trees"]) {
    size_t branch_depth = SIZE_MAX;
    for (const Json& node : tree["nodes"]) {
      if (node["depth"].get<size_t>() > branch_depth) continue;
      branch_depth = node["runs"] == 0 ? node["depth"].get<size_t>() : SIZE_MAX;
      if (node["runs"] == 0)
        absl::StrAppend(&text, "  ", Words(boss["file"]), ":", node["line"].dump(), ": ", NodeTitle(node),
                        "\n");
    }
  }
  return text.empty() ? "\nEvery node ran.\n" : "\nNever ran:\n" + text;
}

std::string ChangeTable(const Json& changes) {
  std::vector<Row> rows = {
      {"From the first file to the second", "first", "second", "change", "95% interval", ""}};
  for (const Json& change : changes) {
    const bool rate = change["measure"] == "win_rate";
    const auto level = rate ? Percent : Amount;
    const auto step = [&](double value) {
      return (value > 0 ? "+" : "") + Amount(rate ? value * 100 : value);
    };
    const Json& interval = change["interval"];
    const bool bounded = !interval.is_null() && change["verdict"] != "same";
    rows.push_back({"  " + Words(change["label"]), level(change["before"]), level(change["after"]),
                    step(change["change"]) + (rate ? " points" : ""),
                    bounded ? step(interval[0]) + " to " + step(interval[1]) : "", Words(change["verdict"])});
  }
  return Table(rows);
}

}  // namespace

std::string StudyText(const balance::Study& study) {
  const Json figures = StudyFigures(study);
  const balance::Plan& plan = study.plan;
  std::string text = absl::StrFormat(
      "%s from seed %d: %s of skill %g, %s each, at most %d s%s\n", Counted(plan.runs, "fight"), plan.seed,
      Counted(PartySize(plan), "bot"), plan.skill, Counted(plan.potions, "potion"), plan.time_limit_seconds,
      plan.latency_ms == 0 ? "" : absl::StrCat(", with a round trip of ", plan.latency_ms, " ms"));
  for (const Json& boss : figures["bosses"]) {
    text += Headline(boss);
    // A comparison keeps to a screen; the JSON and the page have the rest.
    if (study.findings.size() == 1) {
      absl::StrAppend(&text, MechanicTable(boss["mechanics"]),
                      AttackTable("Taken by the party, each fight", boss["damage_taken"]),
                      AttackTable("Dealt by the party, each fight", boss["damage_dealt"]),
                      HealingTable(boss["healing"]), LootTable(boss["loot"]));
      for (const Json& tree : boss["trees"]) text += TreeTable(tree);
    }
    text += NeverRan(boss);
  }
  return text + ChangeTable(figures["changes"]);
}

}  // namespace lairkeep::combat::report
