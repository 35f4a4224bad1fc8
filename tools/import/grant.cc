#include "tools/import/grant.h"

#include <algorithm>
#include <span>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/base/clock.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/limits.h"
#include "tools/import/grant_batch.h"
#include "tools/import/owner_list.h"

namespace lairkeep::inventory {
namespace {

constexpr size_t kMaxGrantNameBytes = 64;
constexpr size_t kMaxGrantSourceBytes = 64;
// Of one batch, so that it leaves most of the service's queue to the game.
constexpr size_t kMaxGrantOperations = 1'000;
constexpr absl::Duration kGrantOutageWait = absl::Minutes(2);
constexpr absl::Duration kGrantProgressInterval = absl::Seconds(2);

absl::Status CheckGrant(const GrantOptions& grant) {
  // With one spelling, a name that is typed again is the same grant.
  if (grant.name.empty() || grant.name.size() > kMaxGrantNameBytes ||
      grant.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") != std::string::npos) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(grant.name), " is not a name for the grant; use up to ", kMaxGrantNameBytes,
                     " small letters, digits, dots, hyphens and underscores, such as outage-2027-03-01"));
  }
  if (grant.reason.empty()) return absl::InvalidArgumentError("--reason is empty");
  if (grant.items.empty() || grant.items.size() > kMaxInventoriesPerTransaction)
    return absl::InvalidArgumentError(
        absl::StrCat("a grant has from 1 to ", kMaxInventoriesPerTransaction, " items"));
  return FirstError({CheckText("--reason", grant.reason, kMaxReasonBytes),
                     CheckText("--public-reason", grant.public_reason, kMaxReasonBytes),
                     CheckText("--source", grant.source, kMaxGrantSourceBytes),
                     CheckOptionalId("--source", grant.source), CheckOptionalId("--realm", grant.realm)});
}

absl::StatusOr<std::vector<GrantedItem>> FindGrantedItems(client::Client& client, const GrantOptions& grant) {
  std::vector<GrantedItem> items;
  for (const std::string& text : grant.items) {
    const size_t equals = text.rfind('=');
    int64_t quantity = 0;
    if (equals == std::string::npos || !absl::SimpleAtoi(text.substr(equals + 1), &quantity) ||
        quantity < 1 || quantity > kMaxQuantity)
      return absl::InvalidArgumentError(Quoted(text) + " is not an item with its quantity, such as gold=500");
    v1::ListItemsRequest request;
    request.add_item_ids(text.substr(0, equals));
    LK_RETURN_IF_ERROR(CheckId("the item's id", request.item_ids(0)));
    const auto reply = client.Call(request);
    LK_RETURN_IF_ERROR(reply.status);
    if (reply.response.items().empty())
      return absl::NotFoundError("the catalogue has no item " + Quoted(request.item_ids(0)));
    const v1::Item& item = reply.response.items(0);
    if (std::ranges::any_of(items,
                            [&](const GrantedItem& other) { return other.item.item_id() == item.item_id(); }))
      return absl::InvalidArgumentError("the item " + Quoted(item.item_id()) + " is given twice");
    items.push_back({item, quantity});
  }
  return items;
}

// Those that exist. An id sorts before every other that starts with it.
absl::StatusOr<std::vector<v1::OwnerInfo>> FindOwners(client::Client& client,
                                                      std::span<const std::string> ids, GrantReport& report) {
  std::vector<v1::OwnerInfo> found(ids.size());
  absl::Status failure;
  int under_way = 0;
  for (size_t i = 0; i < ids.size() && failure.ok(); ++i) {
    v1::ListOwnersRequest request;
    request.set_prefix(ids[i]);
    request.set_page_size(1);
    AwaitReadSlot(client, under_way);
    ++under_way;
    client.Send(std::move(request), [&, i](const auto& reply) {
      --under_way;
      failure.Update(reply.status);
      if (reply.ok() && !reply.response.owners().empty()) found[i] = reply.response.owners(0);
    });
  }
  client.PollUntil([&] { return under_way == 0; }, absl::InfiniteDuration());
  LK_RETURN_IF_ERROR(failure);
  std::vector<v1::OwnerInfo> owners;
  for (size_t i = 0; i < ids.size(); ++i) {
    if (found[i].owner_id() == ids[i]) {
      owners.push_back(std::move(found[i]));
    } else {
      const bool has_columns = ids[i].find_first_of(",;| ") != std::string::npos;
      report.Note(GrantOutcome::kUnknown, ids[i],
                  has_columns ? "a line of the list must hold one id and nothing else" : "");
    }
  }
  return owners;
}

absl::Status GrantToEach(client::Client& client, const GrantOptions& grant,
                         const std::vector<GrantedItem>& items, std::span<const std::string> listed,
                         GrantReport& report, std::ostream& notes) {
  const size_t batch_size = std::min<size_t>(kMaxTransactionsPerBatch, kMaxGrantOperations / items.size());
  const std::string of_all = listed.empty() ? "" : absl::StrCat(" of ", listed.size());
  v1::ListOwnersRequest all;
  all.set_page_size(static_cast<int>(batch_size));
  absl::Time next_note = absl::InfinitePast();
  for (bool more = true; more;) {
    std::vector<v1::OwnerInfo> owners;
    if (grant.owners_path.empty()) {
      const auto page = client.Call(all);
      LK_RETURN_IF_ERROR(page.status);
      owners.assign(page.response.owners().begin(), page.response.owners().end());
      all.set_page_token(page.response.next_page_token());
      more = !all.page_token().empty();
    } else {
      const size_t count = std::min(batch_size, listed.size());
      LK_ASSIGN_OR_RETURN(owners, FindOwners(client, listed.first(count), report));
      listed = listed.subspan(count);
      more = !listed.empty();
    }
    LK_RETURN_IF_ERROR(GrantToBatch(client, grant, items, owners, report));
    if (!more || SteadyNow() < next_note) continue;
    notes << report.total() << of_all << " owners so far\n";
    next_note = SteadyNow() + kGrantProgressInterval;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RunGrant(const GrantOptions& grant, std::ostream& out, std::ostream& notes) {
  LK_RETURN_IF_ERROR(CheckGrant(grant));
  std::vector<std::string> listed;
  if (!grant.owners_path.empty()) {
    LK_ASSIGN_OR_RETURN(listed, ReadOwnerList(grant.owners_path));
  }
  client::Client client({.inventory = grant.service,
                         .realm = grant.realm,
                         .deadline = kGrantOutageWait,
                         .attempt_timeout = absl::Seconds(30),
                         .wait_for_service = false});
  LK_ASSIGN_OR_RETURN(const std::vector<GrantedItem> items, FindGrantedItems(client, grant));
  GrantReport report(grant.dry_run, grant.verbose, out);
  const absl::Status status = GrantToEach(client, grant, items, listed, report, notes);
  if (report.total() > 0) report.PrintTotals();
  constexpr absl::string_view kAgain = "; running it again under the same name gives nobody anything twice";
  if (!status.ok())
    return absl::AbortedError(absl::StrCat("the grant stopped early: ", status.message(), kAgain));
  if (report.total() == 0) return absl::NotFoundError("the realm " + Quoted(grant.realm) + " has no owners");

  const int64_t reached = report.count(GrantOutcome::kGiven) + report.count(GrantOutcome::kGivenBefore);
  const int64_t missed = listed.empty() && reached > 0
                             ? report.count(GrantOutcome::kNoFit) + report.count(GrantOutcome::kRefused)
                             : report.total() - reached;
  if (missed == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("the grant ", grant.dry_run ? "would miss " : "missed ", missed, " of ", report.total(),
                   " owners, for the reasons above", grant.dry_run ? "" : kAgain));
}

}  // namespace lairkeep::inventory
