// The database and the server processes that the measures load. Anything that goes wrong throws.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/channel/endpoint.h"
#include "common/postgres/database.h"
#include "common/postgres/private_server.h"
#include "tests/support/program.h"

namespace lairkeep::bench {

// A field of a running program's /proc/PID/status.
double StatusKiB(test::Program& program, const std::string& field);

// A server in a process of its own, until destroyed.
class Replica {
 public:
  Replica(std::vector<std::string> command, const std::string& database_url);

  const Endpoint& endpoint() const { return endpoint_; }
  // Only with --http-listen.
  std::string http_address();
  double ResidentKiB() { return StatusKiB(program_, "VmRSS:"); }
  double PeakResidentKiB() { return StatusKiB(program_, "VmHWM:"); }

 private:
  test::Program program_;
  Endpoint endpoint_;
};

class Rig {
 public:
  // A folder that an earlier run left is used again, with all that was written to it.
  explicit Rig(std::string folder);

  // The URL of a database with both schemas and the default content, in which the realm "bench" has this many
  // bags. Each has 100 changes behind it, with their outcomes.
  std::string DatabaseWith(int bags);
  void DropDatabaseWith(int bags);
  // The URL of one that `program` has just migrated and given the default content, in place of any of that
  // name.
  std::string EmptyDatabase(const std::string& name, const std::string& program);

  // `lairkeep serve <service> <flags>`
  static Replica Serve(const std::string& service, const std::string& url,
                       std::vector<std::string> flags = {});
  static Replica ServeBaseline(const std::string& url);

  void Checkpoint();
  // With none of the tables in memory, PostgreSQL's or the system's. The URLs change.
  void RestartCold();
  // Reads into PostgreSQL's memory the pages that a write picks from at random.
  static void Prewarm(const std::string& url);
  pid_t database_pid() { return server_->process().pid(); }

 private:
  void Start();

  const std::string folder_;
  std::unique_ptr<postgres::PrivateServer> server_;
};

inline constexpr char kRealm[] = "bench";

}  // namespace lairkeep::bench
