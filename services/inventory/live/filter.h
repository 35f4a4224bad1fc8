#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "inventory/live/feed_reader.h"

namespace lairkeep::inventory {

// A ChangeFilter that is valid.
class Filter {
 public:
  static absl::StatusOr<Filter> From(const v1::ChangeFilter& fields);

  const v1::ChangeFilter& fields() const { return fields_; }
  int64_t from_micros() const { return from_micros_; }
  int64_t until_micros() const { return until_micros_; }
  // Whatever matches has all of these.
  std::vector<int64_t> Terms() const;
  // All but its positions. An entry that was not found matches nothing.
  bool Matches(const FeedEntry& entry) const;

 private:
  explicit Filter(v1::ChangeFilter fields) : fields_(std::move(fields)) {}

  template <typename Request>
  bool MatchesRequest(const Request& request, absl::string_view caller, absl::string_view source) const;
  bool MatchesChange(const v1::RealmChange& entry) const;
  bool MatchesRefusal(const v1::Refusal& refusal, const std::vector<std::string>& owner_ids) const;

  v1::ChangeFilter fields_;
  int64_t from_micros_ = 0;
  int64_t until_micros_ = INT64_MAX;
};

}  // namespace lairkeep::inventory
