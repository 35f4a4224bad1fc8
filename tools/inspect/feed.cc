#include "tools/inspect/feed.h"

#include <utility>

#include "absl/time/clock.h"
#include "client/retry.h"
#include "common/base/clock.h"
#include "common/base/paging.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/channel/channel.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tools/inspect/feed_output.h"

namespace lairkeep::inventory::follow {
namespace {

constexpr absl::Duration kFeedPoll = absl::Milliseconds(250);
constexpr absl::Duration kFeedRetryPause = absl::Milliseconds(500);
constexpr absl::Duration kFeedCallTimeout = absl::Seconds(10);

// Tells when the feed has all that was written before the follower started. This machine's clock may be
// behind the database's, so `as_of` must also have moved on twice.
class CatchUp {
 public:
  bool IsDone(const v1::ListRealmChangesResponse& page) {
    absl::Time as_of;
    if (!absl::ParseTime(absl::RFC3339_full, page.as_of(), &as_of, nullptr)) return false;
    if (as_of > std::exchange(as_of_, as_of)) ++rises_;
    return rises_ >= 2 && as_of >= start_ && !page.more();
  }

 private:
  const absl::Time start_ = absl::Now();
  absl::Time as_of_ = absl::InfiniteFuture();
  int64_t rises_ = 0;
};

FeedEnd ReportLoss(const v1::ListRealmChangesResponse& page, bool keep_going, std::ostream& notes) {
  if (page.rewound()) {
    notes << "rewound: the database has lost changes that were already printed, in a restore or a failover; "
             "positions will be used again, and a change may come a second time\n";
  }
  if (page.gap()) {
    notes << "gap: changes after the cursor were pruned before they were read"
          << (page.complete_since().empty() ? "" : "; the feed is complete since ")
          << Printable(page.complete_since()) << '\n';
  }
  if (keep_going || (!page.gap() && !page.rewound())) return FeedEnd::kDone;
  notes << "the feed stops here; to accept that and go on, run it again with --keep-going\n";
  return page.rewound() ? FeedEnd::kRewound : FeedEnd::kGap;
}

class FeedFollower {
 public:
  FeedFollower(const FeedOptions& options, const AwaitStop& await_stop, std::ostream& notes)
      : options_(options), await_stop_(await_stop), notes_(notes), stub_(OpenChannel(options.service)) {}

  absl::StatusOr<FeedEnd> Follow() {
    if (!options_.cursor_path.empty()) {
      LK_ASSIGN_OR_RETURN(saved_, LoadCursor(options_.cursor_path));
    }
    cursor_ = saved_.empty() ? options_.cursor : saved_;
    if (!saved_.empty() && !options_.cursor.empty() && options_.cursor != saved_)
      notes_ << "going on from the cursor in " << Printable(options_.cursor_path)
             << ", and not from --cursor\n";
    for (absl::Duration pause; !await_stop_(pause) && !FeedReaderIsGone();) {
      const absl::StatusOr<v1::ListRealmChangesResponse> page = Fetch();
      if (!page.ok()) {
        LK_RETURN_IF_ERROR(BearOutage(page.status()));
        pause = kFeedRetryPause;
        continue;
      }
      if (std::exchange(in_outage_, false)) notes_ << "the service answers again\n";
      if (std::exchange(last_answer_, SteadyNow()) == absl::InfinitePast()) NoteStart(*page);
      if (const FeedEnd end = ReportLoss(*page, options_.keep_going, notes_); end != FeedEnd::kDone)
        return end;
      LK_ASSIGN_OR_RETURN(const bool written, WriteFeedPage(*page, await_stop_));
      if (!written) break;
      LK_RETURN_IF_ERROR(Advance(page->cursor()));
      if (options_.until_caught_up && catch_up_.IsDone(*page)) break;
      pause = page->more() ? absl::ZeroDuration() : kFeedPoll;
    }
    return FeedEnd::kDone;
  }

  const std::string& cursor() const { return cursor_; }

 private:
  absl::StatusOr<v1::ListRealmChangesResponse> Fetch() {
    v1::ListRealmChangesRequest request;
    request.set_realm(options_.realm);
    request.set_cursor(cursor_);
    request.set_from_now(options_.from_now && cursor_.empty());
    request.set_page_size(kMaxPageSize);
    return Call(stub_, &v1::InventoryService::Stub::ListRealmChanges, request, kFeedCallTimeout);
  }

  void NoteStart(const v1::ListRealmChangesResponse& page) {
    if (cursor_.empty() && !options_.from_now && !page.complete_since().empty())
      notes_ << "the feed lacks changes from before " << Printable(page.complete_since()) << '\n';
    if (!page.changes().empty()) return;
    // A mistyped realm would otherwise look like a quiet one.
    v1::ListOwnersRequest request;
    request.set_realm(options_.realm);
    request.set_page_size(1);
    const auto reply = Call(stub_, &v1::InventoryService::Stub::ListOwners, request, kFeedCallTimeout);
    if (reply.ok() && reply->owners().empty())
      notes_ << "the realm " << Quoted(options_.realm) << " has no owners yet\n";
  }

  absl::Status BearOutage(const absl::Status& error) {
    if (absl::IsInvalidArgument(error) && !saved_.empty()) return Locate(error, options_.cursor_path);
    // A service that never answered is more likely a wrong address than a restart.
    if (!client::IsTransient(client::Classify(error)) || SteadyNow() - last_answer_ > options_.outage_wait)
      return error;
    if (!std::exchange(in_outage_, true))
      notes_ << "waiting for the service: " << Printable(error.message()) << '\n';
    return absl::OkStatus();
  }

  absl::Status Advance(const std::string& cursor) {
    cursor_ = cursor;
    if (options_.cursor_path.empty() || cursor == saved_) return absl::OkStatus();
    saved_ = cursor;
    return SaveCursor(options_.cursor_path, cursor);
  }

  const FeedOptions& options_;
  const AwaitStop& await_stop_;
  std::ostream& notes_;
  v1::InventoryService::Stub stub_;
  std::string cursor_;
  std::string saved_;
  CatchUp catch_up_;
  absl::Time last_answer_ = absl::InfinitePast();
  bool in_outage_ = false;
};

}  // namespace

absl::StatusOr<FeedEnd> FollowFeed(const FeedOptions& options, const AwaitStop& await_stop,
                                   std::ostream& notes) {
  LK_RETURN_IF_ERROR(FirstError({CheckOptionalId("--realm", options.realm),
                                 CheckText("--cursor", options.cursor, options.cursor.size())}));
  FeedFollower follower(options, await_stop, notes);
  absl::StatusOr<FeedEnd> end = follower.Follow();
  if (end.ok() && options.cursor_path.empty() && !follower.cursor().empty() && !FeedReaderIsGone())
    notes << "to resume: --cursor " << Printable(follower.cursor()) << '\n';
  return end;
}

}  // namespace lairkeep::inventory::follow
