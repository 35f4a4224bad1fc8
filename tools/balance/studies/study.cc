#include "tools/balance/studies/study.h"

#include <algorithm>
#include <atomic>
#include <thread>

#include "common/base/status.h"

namespace lairkeep::combat::balance {
namespace {

// Runs are played a wave at a time and added up in order, which bounds memory and fixes every rounding.
constexpr int kWaveRunsPerThread = 64;

// For each run, a fight for each subject.
using Wave = std::vector<std::vector<absl::StatusOr<SimulatedFight>>>;

Wave PlayWave(const Study& study, int first, int count, int threads, const Progress& progress) {
  Wave wave(static_cast<size_t>(count));
  std::atomic<int> next = 0;
  std::atomic<int> done = 0;
  const auto work = [&](bool reports) {
    for (int index = next++; index < count; index = next++) {
      for (const Findings& findings : study.findings)
        wave[index].push_back(SimulateFight(findings.subject.boss.definition, study.plan, first + index));
      ++done;
      if (reports) progress(first + done);
    }
  };
  std::vector<std::jthread> others;
  for (int thread = 1; thread < std::min(threads, count); ++thread) others.emplace_back(work, false);
  work(progress != nullptr);
  others.clear();
  return wave;
}

}  // namespace

std::vector<int> Findings::RunsEnding(Ending ending) const {
  std::vector<int> runs;
  for (int run = 0; run < std::ssize(scores); ++run) {
    if (scores[run].ending == ending) runs.push_back(run);
  }
  std::ranges::sort(runs, {}, [&](int run) { return std::pair(scores[run].ticks, run); });
  return runs;
}

absl::StatusOr<Study> RunStudy(const std::vector<Subject>& subjects, const Plan& plan, int threads,
                               const Progress& progress) {
  LK_RETURN_IF_ERROR(CheckPlan(plan));
  threads = std::clamp(threads, 1, kMaxThreads);
  Study study{.plan = plan};
  for (const Subject& subject : subjects) {
    LK_RETURN_IF_ERROR(CheckClasses(*subject.boss.definition, plan));
    study.findings.push_back({subject, {}, Tally(*subject.boss.definition)});
  }
  Comparison comparison(PartySize(plan));
  const int wave_runs = threads * kWaveRunsPerThread;
  for (int first = 0; first < plan.runs; first += wave_runs) {
    for (const auto& fights :
         PlayWave(study, first, std::min(wave_runs, plan.runs - first), threads, progress)) {
      for (size_t subject = 0; subject < fights.size(); ++subject) {
        LK_RETURN_IF_ERROR(fights[subject].status());
        study.findings[subject].scores.push_back(fights[subject]->score);
        study.findings[subject].total.Add(fights[subject]->tally);
      }
      if (fights.size() == 2) comparison.Add(*fights[0], *fights[1]);
    }
  }
  study.changes = comparison.Changes();
  return study;
}

std::vector<Sample> ChooseSamples(const Findings& findings) {
  std::vector<Sample> samples;
  const auto add_median = [&](const char* title, const std::vector<int>& runs) {
    if (!runs.empty()) samples.push_back({title, runs[PercentileIndex(runs.size(), 50)]});
  };
  const std::vector<int> wins = findings.RunsEnding(Ending::kWin);
  add_median("Typical win", wins);
  const auto costliest = std::ranges::max_element(wins, {}, [&](int run) {
    return std::pair(findings.scores[run].deaths, findings.scores[run].damage_taken);
  });
  if (!wins.empty() && *costliest != samples[0].run) samples.push_back({"Costliest win", *costliest});
  add_median("Typical wipe", findings.RunsEnding(Ending::kWipe));
  add_median("Timeout", findings.RunsEnding(Ending::kTimeout));
  return samples;
}

}  // namespace lairkeep::combat::balance
