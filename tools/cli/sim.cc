#include <unistd.h>

#include <iostream>
#include <thread>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"
#include "common/base/status.h"
#include "tools/balance/reports/report.h"
#include "tools/cli/boss_file.h"
#include "tools/cli/report_flag.h"
#include "tools/cli/subcommands.h"

namespace lairkeep::cli {
namespace {

namespace balance = combat::balance;

struct SimFlags {
  std::vector<std::string> files;
  std::string arena_file;
  std::string page;
  balance::Plan plan;
  int threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, balance::kMaxThreads);
  bool json = false;
};

absl::StatusOr<balance::Plan> LoadPlan(const SimFlags& flags, bool players_given) {
  balance::Plan plan = flags.plan;
  if (!players_given && !plan.classes.empty()) plan.players = static_cast<int>(plan.classes.size());
  if (flags.arena_file.empty()) return plan;
  LK_ASSIGN_OR_RETURN(const std::string text, ReadFile(flags.arena_file, balance::kMaxArenaFileBytes));
  const auto arena = balance::ParseArena(text);
  if (!arena.ok()) return Locate(arena.status(), flags.arena_file);
  if (players_given && !arena->players().empty())
    return absl::InvalidArgumentError(flags.arena_file + " lists the players, so leave out --players");
  plan.arena = *arena;
  return plan;
}

// Draws only on a terminal, and wipes itself.
class ProgressBar {
 public:
  explicit ProgressBar(int runs) : runs_(runs) {}
  ProgressBar(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (percent_ >= 0) std::cerr << "\r\x1b[K" << std::flush;
  }

  void Show(int done) {
    const int percent = done * 100 / runs_;
    if (!on_terminal_ || std::exchange(percent_, percent) == percent) return;
    std::cerr << absl::StrFormat("\r[%-25s] %3d%% of %d fights", std::string(percent / 4, '#'), percent,
                                 runs_)
              << std::flush;
  }

 private:
  const int runs_;
  const bool on_terminal_ = isatty(STDERR_FILENO) == 1;
  int percent_ = -1;
};

absl::StatusOr<balance::Study> PlayStudy(const SimFlags& flags, bool players_given) {
  LK_ASSIGN_OR_RETURN(const balance::Plan plan, LoadPlan(flags, players_given));
  std::vector<balance::Subject> subjects;
  for (const std::string& path : flags.files) {
    LK_ASSIGN_OR_RETURN(BossFile file, CheckBossFile(path));
    subjects.push_back({path, std::move(file.boss)});
  }
  ProgressBar bar(plan.runs);
  return RunStudy(subjects, plan, flags.threads, [&](int done) { bar.Show(done); });
}

absl::Status RunSim(const SimFlags& flags, bool players_given) {
  LK_ASSIGN_OR_RETURN(const balance::Study study, PlayStudy(flags, players_given));
  std::cout << (flags.json ? combat::report::StudyJson(study) : combat::report::StudyText(study))
            << std::flush;
  if (flags.page.empty()) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const std::string page, combat::report::StudyPage(study));
  return WriteFile(flags.page, page);
}

}  // namespace

void AddSim(CLI::App& app) {
  CLI::App& command =
      *app.add_subcommand("sim", "Have bots fight a boss file many times, or compare two; needs no service");
  const auto flags = std::make_shared<SimFlags>();
  balance::Plan& plan = flags->plan;
  const auto add = [&](const char* flag, auto& value, const char* help) {
    return command.add_option(flag, value, help)->capture_default_str();
  };
  const auto take_file = [flags](const std::string& path) { flags->files.push_back(path); };
  command.add_option_function<std::string>("FILE", take_file, "The boss file")->required();
  command.add_option_function<std::string>("OTHER_FILE", take_file,
                                           "A changed one, to fight with the same seeds");
  add("--runs", plan.runs, "How many fights");
  add("--seed", plan.seed, "Decides every roll");
  add("--threads", flags->threads, "They change only the speed")->check(CLI::Range(1, balance::kMaxThreads));
  const CLI::Option* players = add("--players", plan.players, "How many bots");
  command
      .add_option("--classes", plan.classes, "The bots' classes, dealt out in turn: guardian,mender,blade")
      ->delimiter(',')
      ->allow_extra_args(false);
  add("--skill", plan.skill, "From 0 to 1: the chance that a bot reacts to a wind-up or a telegraph");
  add("--potions", plan.potions, "How many each bot carries");
  AddSeconds(command, "--time-limit", plan.time_limit_seconds, "When a fight counts as a timeout");
  const auto take_latency = [&plan](const std::string& text) {
    if (!absl::SimpleAtoi(absl::StripSuffix(text, "ms"), &plan.latency_ms))
      throw CLI::ValidationError("--latency",
                                 Quoted(text) + " is not whole milliseconds; write them like 150 or 150ms");
  };
  command
      .add_option_function<std::string>("--latency", take_latency, "The round trip of each bot's connection")
      ->type_name("MS")
      ->default_str("0");
  command.add_option("--arena", flags->arena_file,
                     "A JSON file of obstacles, points, boss_position, boss_yaw, players or "
                     "max_rewind_ticks, as in CreateEncounter");
  command.add_flag("--json", flags->json, "Print the figures as JSON");
  AddReportFlag(command, flags->page);
  OnRun(command, [flags, players] { return RunSim(*flags, players->count() > 0); });
}

}  // namespace lairkeep::cli
