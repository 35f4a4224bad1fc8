#include "common/postgres/failures.h"

#include <pqxx/pqxx>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/telemetry/metrics.h"

namespace lairkeep::postgres {
namespace {

absl::Status FromSqlState(const std::string& state, const std::string& cause) {
  // Lock timeout, unique violation, and the class of deadlocks and serialisation failures.
  if (state == "55P03" || state == "23505" || absl::StartsWith(state, "40")) return DatabaseContention(cause);
  if (state == "25006") metrics::DatabaseFailures("read_only").Increment();
  if (absl::StartsWith(state, "53")) metrics::DatabaseFailures("resources").Increment();
  // No state at all is libpq's own report of a lost connection. Then: connection, resources, shutdown or
  // cancellation, I/O, read-only server, idle timeout.
  if (state.empty()) return DatabaseUnavailable(cause);
  for (const char* prefix : {"08", "53", "57", "58", "25006", "25P03"}) {
    if (absl::StartsWith(state, prefix)) return DatabaseUnavailable(cause);
  }
  return DatabaseFault(absl::StrCat(cause, " (SQLSTATE ", state, ")"));
}

}  // namespace

std::string FirstLine(absl::string_view text) {
  return Printable(
      absl::StrJoin(absl::StrSplit(text.substr(0, text.find('\n')), ' ', absl::SkipEmpty()), " "));
}

absl::Status Catch(absl::FunctionRef<void()> call) {
  try {
    call();
    return absl::OkStatus();
  } catch (const pqxx::statement_completion_unknown& error) {
    return DatabaseUnavailable(FirstLine(error.what()));
  } catch (const pqxx::transaction_rollback& error) {
    return DatabaseContention(FirstLine(error.what()));
  } catch (const pqxx::insufficient_privilege& error) {
    // libpqxx 6 gives this one no state, as if the connection had been lost.
    return FromSqlState("42501", FirstLine(error.what()));
  } catch (const pqxx::sql_error& error) {
    return FromSqlState(error.sqlstate(), FirstLine(error.what()));
  } catch (const std::exception& error) {
    return DatabaseUnavailable(FirstLine(error.what()));
  }
}

}  // namespace lairkeep::postgres
