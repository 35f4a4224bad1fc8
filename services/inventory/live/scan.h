// Going back through the entries of a realm's feed that match a filter.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "inventory/live/feed_reader.h"
#include "inventory/live/filter.h"

namespace lairkeep::inventory {

class Scan {
 public:
  struct Options {
    bool with_refusals = false;
    // The positions to look at, both included.
    int64_t newest = 0;
    int64_t oldest = 1;
    // How many entries it may read, whether or not they match.
    int64_t budget = 0;
    // How many matches are wanted at a time.
    int stride = 0;
  };

  // The filter must outlive it.
  Scan(Connection& connection, const std::string& realm, const Filter& filter, const Options& options);

  // The next match. Nothing at the end, or once the budget is spent.
  absl::StatusOr<std::optional<FeedEntry>> Next();
  // The newest position that it has not dealt with; 0 if none is left.
  int64_t rest() const;

 private:
  // Some of the positions that a term finds, newest first. It has all of them from `reach` on.
  struct Postings {
    std::vector<int64_t> positions;
    int64_t reach = 0;
  };

  absl::Status NarrowByTime();
  absl::Status FindCandidates();
  absl::StatusOr<Postings> ReadPostings(int64_t term);

  Connection& connection_;
  const std::string realm_;
  const Filter& filter_;
  FeedReader reader_;
  Options left_;
  bool narrowed_ = false;
  // Each is newest first. The matches come before the candidates, and those before `left_`.
  std::deque<FeedEntry> matches_;
  std::vector<int64_t> candidates_;
};

}  // namespace lairkeep::inventory
