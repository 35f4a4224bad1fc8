#pragma once

#include <ostream>
#include <string>

#include "absl/status/status.h"
#include "common/channel/endpoint.h"
#include "tools/import/content_plan.h"

namespace lairkeep::content {

struct ApplyOptions {
  Endpoint inventory;
  Endpoint combat;
  std::string reason = "content apply";
  bool allow_clearing = false;
  bool dry_run = false;
};

// Has the services check a plan that has no errors, and then puts it, with a line in `out` for each step.
// After every step the content is whole, so a plan that is cut short can be made again and finished. It stops
// at a part that someone else has changed since `live` was fetched.
absl::Status ApplyPlan(const ContentPlan& plan, const LiveContent& live, const ApplyOptions& options,
                       std::ostream& out);

}  // namespace lairkeep::content
