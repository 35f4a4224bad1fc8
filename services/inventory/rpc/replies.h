// From a transaction's result to each writing call's reply, which takes from `answer`; and keeping replies
// small.
#pragma once

#include "absl/status/statusor.h"
#include "inventory/store/write.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// For a call on one inventory whose reply says no more than this.
template <typename Response>
void FillReply(Answer& answer, Response& response) {
  v1::TransactResponse& result = answer.response;
  response.set_replayed(result.replayed());
  response.set_version(result.versions(0).version());
  if (!result.inventories().empty()) response.mutable_inventory()->Swap(result.mutable_inventories(0));
}

void FillReply(Answer& answer, v1::PickUpItemResponse& response);
void FillReply(Answer& answer, v1::ConsumeItemResponse& response);
void FillReply(Answer& answer, v1::MoveItemResponse& response);
void FillReply(Answer& answer, v1::ClaimMailboxResponse& response);
void FillReply(Answer& answer, v1::DeleteInventoryResponse& response);
// Leaves the inventories out if they would take the reply past what a client accepts by default.
void FillReply(Answer& answer, v1::TransactResponse& response);

void FillReply(Answer& answer, v1::AcquireFenceResponse& response);
void FillReply(Answer& answer, v1::RunExchangeResponse& response);
void FillReply(Answer& answer, v1::CreateOfferResponse& response);
void FillReply(Answer& answer, v1::AcceptOfferResponse& response);
void FillReply(Answer& answer, v1::CancelOfferResponse& response);
void FillReply(Answer& answer, v1::ClaimOfferResponse& response);

void FillBatchEntry(absl::StatusOr<Answer>& result, v1::TransactionResult& entry);

// Truncates the entries that would take the reply past what a client accepts by default.
void FitBatchReply(v1::BatchTransactResponse& response);

// Likewise leaves a page's last change to the next page. One change always fits.
void FitPage(v1::ListChangesResponse& response);

}  // namespace lairkeep::inventory
