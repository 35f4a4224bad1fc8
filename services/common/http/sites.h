// Which pages may call. A page that a developer happens to visit can send requests to localhost, and can
// point its own name there too.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/http/options.h"

namespace lairkeep::http {

// A flag's value as a browser writes an origin, or "*".
absl::StatusOr<std::string> OriginFrom(absl::string_view flag, absl::string_view given);

class Sites {
 public:
  static absl::StatusOr<Sites> From(const HttpOptions& options, bool checks_callers);

  // From a request's headers, which are empty if it lacks them. The port's own pages may call.
  absl::Status Check(absl::string_view host, absl::string_view origin) const;

 private:
  std::vector<std::string> origins_;
  std::vector<std::string> hosts_;
  // A page that has taken over a name gains nothing where it needs a credential.
  bool any_host_ = false;
};

}  // namespace lairkeep::http
