#include "tests/faults/clients/restore_witness.h"

#include "tests/faults/clients/counts.h"
#include "tests/faults/clients/world.h"

namespace lairkeep::faults {

using test::Must;

RestoreWitness::RestoreWitness(Caller& caller, std::string name)
    : name_(std::move(name)),
      bag_(absl::StrCat(kAside, "inventory_id: '", name_, "' ")),
      fight_(absl::StrCat(kAside, "encounter_id: '", name_, "' ")) {
  Must(caller.AskText(&BagStub::CreateInventory, absl::StrCat(bag_, "request_id: '", name_, "'")));
  Must(caller.AskText(
      &FightStub::CreateEncounter,
      absl::StrCat(fight_, "request_id: 'create' clock: CLOCK_MANUAL boss_id: '", kBossId, "'")));
}

int64_t RestoreWitness::Grant(Caller& caller, const std::string& item_id) const {
  return Must(caller.AskText(&BagStub::PickUpItem, absl::StrCat(bag_, "quantity: 1 item_id: '", item_id,
                                                                "' request_id: '", name_, item_id, "'")))
      .version();
}

fights::Encounter RestoreWitness::Hit(Caller& caller, const std::string& request_id) const {
  return Must(caller.AskText(&FightStub::StepEncounter,
                             absl::StrCat(fight_, "request_id: '", request_id,
                                          "' inputs {kind: INPUT_KIND_DAMAGE target_id: 'boss' amount: 1}")))
      .encounter();
}

void RestoreWitness::WriteWhatWillBeLost(Caller& caller) {
  caller.journal().Count(kRestoresBegun);
  lost_version_ = Grant(caller, "sword");
  lost_view_ = Hit(caller, "lost");
}

void RestoreWitness::CheckThatNothingPassesForIt(Caller& caller) {
  const auto expect = [&](bool holds, const char* rule) {
    if (!holds) caller.journal().Violated(rule, name_);
  };
  expect(Grant(caller, "potion") != lost_version_, "no version is given out twice");
  const auto stale = caller.AskText(
      &BagStub::ConsumeItem, absl::StrCat(bag_, "request_id: '", name_,
                                          "-stale' slot: 1 quantity: 1 expected_version: ", lost_version_));
  expect(TokenOf(stale.status()) == "VERSION_MISMATCH", "a lost version matches nothing");
  expect(
      Must(caller.AskText(&BagStub::ListChanges, absl::StrCat(bag_, "after_version: ", lost_version_))).gap(),
      "a bag's lost cursor does not resume");

  expect(Hit(caller, "kept").epoch() != lost_view_.epoch(), "no epoch is given out twice");
  const std::string cursor =
      absl::StrCat("epoch: ", lost_view_.epoch(), " after_sequence: ", lost_view_.sequence());
  expect(Must(caller.AskText(&FightStub::ListEvents, fight_ + cursor)).has_snapshot(),
         "a fight's lost cursor does not resume");
  Must(caller.AskText(&FightStub::EndEncounter, fight_ + "request_id: 'end'"));
}

}  // namespace lairkeep::faults
