// From what libpqxx throws to our errors.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace lairkeep::postgres {

// Of a server's message. The rest is detail that may quote SQL and stored values.
std::string FirstLine(absl::string_view text);

// Runs `call`, and gives DatabaseUnavailable, DatabaseContention or DatabaseFault for what it throws.
absl::Status Catch(absl::FunctionRef<void()> call);

}  // namespace lairkeep::postgres
