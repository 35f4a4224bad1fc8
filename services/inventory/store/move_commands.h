// Moving an owner to another realm. Two realms may be on different servers, so no transaction writes to both.
//
// The owner leaves: its inventories are emptied into a row of `moves`, where nothing can spend them. The
// other realm then gives its one answer, and if that is yes, the inventories appear in the same transaction.
// Last the row is removed, and after a no its inventories come back. Anyone may repeat the later steps at any
// time.
#pragma once

#include <memory>
#include <string>

#include "inventory/store/command.h"

namespace lairkeep::inventory {

struct Move {
  std::string id;
  std::string from_realm;
  std::string to_realm;
  int64_t fence = 0;
  v1::OwnerRecord owner;
};

// Its receipt has the move's id, unless the owner has gone there already.
std::unique_ptr<Command> LeaveCommand(const v1::MoveOwnerRequest& request);

// In the other realm. Each keeps to an answer that has been given, and has `moved_inventories` in its
// receipt if that is yes. After an error of the first, the second may be tried.
std::unique_ptr<Command> ArriveCommand(const Move& move);
std::unique_ptr<Command> TurnAwayCommand(const Move& move);

// In the realm that it left.
std::unique_ptr<Command> SettleCommand(const Move& move, bool arrived);

}  // namespace lairkeep::inventory
