#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/base/paging.h"
#include "inventory/live/past_request.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// Gathers the reply of RevertChanges, within the size of a page.
class RevertReport {
 public:
  RevertReport(Connection& connection, const std::string& realm, v1::RevertChangesResponse& response)
      : connection_(connection), realm_(realm), response_(response) {}

  // Newest first.
  absl::Status Add(const PastRequest& request, v1::RevertedRequest entry);
  void Finish();

 private:
  // The requests that are listed, of those that need a person's attention or of the others.
  struct Group {
    size_t room;
    std::vector<v1::RevertedRequest> entries;
  };

  void Count(const v1::RevertedRequest& entry);

  Connection& connection_;
  const std::string& realm_;
  v1::RevertChangesResponse& response_;
  Group troubled_{kMaxPageBytes}, others_{kMaxPageBytes / 2};
  std::map<std::string, v1::RevertTotal> totals_;
};

}  // namespace lairkeep::inventory
