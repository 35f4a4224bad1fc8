// Takes a move through its steps, which move_commands.h explains. Each function blocks.
#pragma once

#include <memory>
#include <string>

#include "inventory/store/writer.h"

namespace lairkeep::inventory {

// `leaving` is the request's write, without its command.
absl::Status MoveOwner(Connection& connection, Writer& writer, const v1::MoveOwnerRequest& request,
                       std::unique_ptr<Write> leaving, v1::MoveOwnerResponse& response);

// Does nothing if it is finished. Gives the other realm's reason if this attempt was turned away.
absl::StatusOr<std::string> FinishMove(Connection& connection, Writer& writer, const std::string& realm,
                                       const std::string& move_id);

// Those of this owner that are under way from or to the realm.
absl::Status FinishMovesOf(Connection& connection, Writer& writer, const std::string& realm,
                           const std::string& owner_id);

}  // namespace lairkeep::inventory
