#include "inventory/rpc/replies.h"

#include "absl/strings/str_cat.h"
#include "common/base/paging.h"
#include "common/dispatch/call.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {
namespace {

// Each reply takes the fields that it has.
template <typename Response>
void FillFromReceipt(Answer& answer, Response& response) {
  v1::Receipt none;
  v1::Receipt& receipt = answer.receipt == nullptr ? none : *answer.receipt;
  response.set_replayed(answer.response.replayed());
  if constexpr (requires { response.fence(); }) response.set_fence(receipt.fence());
  if constexpr (requires { response.economy_version(); })
    response.set_economy_version(receipt.economy_version());
  if constexpr (requires { response.offer(); }) response.mutable_offer()->Swap(receipt.mutable_offer());
  if constexpr (requires { response.received(); })
    response.mutable_received()->Swap(receipt.mutable_received());
  if constexpr (requires { response.spent(); }) {
    response.mutable_spent()->Swap(receipt.mutable_spent());
    response.mutable_mailed()->Swap(receipt.mutable_mailed());
  }
  if constexpr (requires { response.inventories(); }) {
    response.mutable_versions()->Swap(answer.response.mutable_versions());
    response.mutable_inventories()->Swap(answer.response.mutable_inventories());
    if (!response.inventories().empty() && response.ByteSizeLong() > kMaxReplyBytes)
      response.clear_inventories();
  }
}

}  // namespace

void FillReply(Answer& answer, v1::PickUpItemResponse& response) {
  v1::TransactResponse& result = answer.response;
  FillReply<v1::PickUpItemResponse>(answer, response);
  response.set_added(result.results(0).added());
  response.set_remaining(result.results(0).remaining());
  response.set_mailed(result.results(0).mailed());
  response.mutable_instance_ids()->Swap(result.mutable_results(0)->mutable_instance_ids());
}

void FillReply(Answer& answer, v1::ConsumeItemResponse& response) {
  v1::TransactResponse& result = answer.response;
  FillReply<v1::ConsumeItemResponse>(answer, response);
  response.set_consumed(result.results(0).consumed());
  response.mutable_removed()->Swap(result.mutable_results(0)->mutable_removed());
}

void FillReply(Answer& answer, v1::MoveItemResponse& response) {
  v1::TransactResponse& result = answer.response;
  FillReply<v1::MoveItemResponse>(answer, response);
  response.set_moved(result.results(0).added());
  response.set_remaining(result.results(0).remaining());
}

void FillReply(Answer& answer, v1::ClaimMailboxResponse& response) {
  v1::TransactResponse& result = answer.response;
  FillReply<v1::ClaimMailboxResponse>(answer, response);
  response.set_claimed(result.results(0).added());
  response.set_remaining(result.results(0).remaining());
}

void FillReply(Answer& answer, v1::DeleteInventoryResponse& response) {
  v1::TransactResponse& result = answer.response;
  FillReply<v1::DeleteInventoryResponse>(answer, response);
  response.mutable_removed()->Swap(result.mutable_results(0)->mutable_removed());
}

void FillReply(Answer& answer, v1::TransactResponse& response) {
  v1::TransactResponse& result = answer.response;
  response.Swap(&result);
  // The results and one inventory always fit.
  if (response.inventories_size() <= 1 || response.ByteSizeLong() <= kMaxReplyBytes) return;
  response.clear_inventories();
  response.set_inventories_omitted(true);
}

void FillReply(Answer& answer, v1::AcquireFenceResponse& response) { FillFromReceipt(answer, response); }
void FillReply(Answer& answer, v1::RunExchangeResponse& response) { FillFromReceipt(answer, response); }
void FillReply(Answer& answer, v1::CreateOfferResponse& response) { FillFromReceipt(answer, response); }
void FillReply(Answer& answer, v1::AcceptOfferResponse& response) { FillFromReceipt(answer, response); }
void FillReply(Answer& answer, v1::CancelOfferResponse& response) { FillFromReceipt(answer, response); }
void FillReply(Answer& answer, v1::ClaimOfferResponse& response) { FillFromReceipt(answer, response); }

void FillBatchEntry(absl::StatusOr<Answer>& result, v1::TransactionResult& entry) {
  if (!result.ok()) {
    const absl::Status status = AsSent(result.status());
    entry.set_code(status.raw_code());
    entry.set_error(std::string(status.message()));
    return;
  }
  entry.set_replayed(result->response.replayed());
  entry.mutable_versions()->Swap(result->response.mutable_versions());
  entry.mutable_results()->Swap(result->response.mutable_results());
}

// Errors are never cut further: 500 of the longest come to 1 MB.
void FitBatchReply(v1::BatchTransactResponse& response) {
  size_t bytes = 0;
  for (v1::TransactionResult& entry : *response.mutable_results()) {
    if (entry.code() != 0) continue;
    if (const size_t more = entry.ByteSizeLong(); bytes + more <= kMaxPageBytes) {
      bytes += more;
      continue;
    }
    entry.clear_versions();
    entry.clear_results();
    entry.set_truncated(true);
  }
}

void FitPage(v1::ListChangesResponse& response) {
  while (response.changes_size() > 1 && response.ByteSizeLong() > kMaxReplyBytes) {
    response.mutable_changes()->RemoveLast();
    response.set_next_page_token(PageTokenAfter(absl::StrCat(response.changes().rbegin()->version())));
  }
}

}  // namespace lairkeep::inventory
