#pragma once

#include <string>

#include "tests/faults/clients/caller.h"

namespace lairkeep::faults {

// A client that holds a bag's version and a fight's cursor which a restore loses. One thread.
class RestoreWitness {
 public:
  // Creates the bag and the fight, before the dump. `name` must be new.
  RestoreWitness(Caller& caller, std::string name);

  // Between the dump and its restore.
  void WriteWhatWillBeLost(Caller& caller);

  // After the restore: writes something else, and tries what it holds against that.
  void CheckThatNothingPassesForIt(Caller& caller);

 private:
  // Each gives the version or the view that follows.
  int64_t Grant(Caller& caller, const std::string& item_id) const;
  fights::Encounter Hit(Caller& caller, const std::string& request_id) const;

  const std::string name_;
  const std::string bag_;    // The first fields of a request about the bag.
  const std::string fight_;  // And about the fight.
  int64_t lost_version_ = 0;
  fights::Encounter lost_view_;
};

}  // namespace lairkeep::faults
