#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/process/child.h"
#include "tests/support/proxy.h"
#include "tests/support/scratch.h"

namespace lairkeep::faults {

// A PostgreSQL primary and its synchronous standby. A commit never returns before a standby has it, so writes
// wait while there is none. One thread, which must outlive the servers. Failures throw.
class PostgresPair {
 public:
  PostgresPair();
  ~PostgresPair();

  // The primary's. It changes with Restart() and Promote().
  int port() const;
  // For the primary itself, or for a proxy in front of it.
  std::string Url(int port) const;
  // Carries the primary's log to the standby.
  test::Proxy& replication() { return replication_; }

  // Waits until `condition`, the text after a SELECT, is true on the primary.
  void Await(const std::string& condition) const;

  // While replication is stalled: waits for commits that wait for the standby, and cancels them.
  void CancelWaitingCommits() const;

  // Ends all of the primary's processes at once, with no checkpoint.
  void Crash();
  // After Crash(): the primary recovers from its log.
  void Restart();
  // After Crash(): the standby takes over. The old primary is lost, with whatever it had not replicated.
  void Promote();
  // Returns once commits go through again. After Promote() it copies a new standby from the primary.
  void RestoreStandby();

 private:
  struct Node;

  ChildOptions Command(const Node& node, std::vector<std::string> command) const;
  void Launch(Node& node);
  std::unique_ptr<Node> CopyPrimary();
  bool Holds(int port, const std::string& condition) const;

  const test::Scratch folder_;
  std::string password_;
  test::Proxy replication_{0};
  std::unique_ptr<Node> primary_;
  std::unique_ptr<Node> standby_;
  int copies_ = 0;
};

}  // namespace lairkeep::faults
