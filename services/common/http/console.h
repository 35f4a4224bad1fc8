// The files of web/console, with the parts of web/replay that they use. None is secret, so anyone may read
// them.
#pragma once

#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/http/message.h"
#include "common/http/options.h"

namespace lairkeep::http {

class ConsoleFiles {
 public:
  static absl::StatusOr<ConsoleFiles> From(const HttpOptions& options);

  // Nothing unless the path is one of the console's.
  std::optional<Response> Serve(absl::string_view path) const;

 private:
  struct File {
    const char* type;
    std::string text;
  };

  absl::flat_hash_map<std::string, File> files_;  // By path.
  std::string policy_;
};

}  // namespace lairkeep::http
