// RevertChanges. A plan stores nothing: its id is the filter, and the positions that it covers. Both calls
// may take seconds, and need a connection with a guard.
#pragma once

#include <string>

#include "common/base/paging.h"
#include "inventory/live/filter.h"
#include "inventory/live/freezing.h"
#include "inventory/store/writer.h"

namespace lairkeep::inventory {

struct RevertContext {
  Connection& connection;
  const std::string& realm;
  const Rulebook& rulebook;
  // On SteadyNow()'s clock.
  absl::Time deadline;
};

absl::Status PlanRevert(const RevertContext& context, const Filter& filter, bool without_refund,
                        const Page& page, v1::RevertChangesResponse& response);

absl::Status ApplyRevert(const RevertContext& context, const std::string& plan_id, Writer& writer,
                         const WriteMaker& make_write, v1::RevertChangesResponse& response);

}  // namespace lairkeep::inventory
