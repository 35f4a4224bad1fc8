// From each writing call's request to the one kind of write that the store takes, validated. Its realm and
// caller are for the handler to fill in.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "common/dispatch/call.h"
#include "inventory/store/write.h"

namespace lairkeep::inventory {

using WriteOr = absl::StatusOr<std::unique_ptr<Write>>;

absl::Status CheckRequestIdAndReason(const std::string& request_id, const std::string& reason);

// Exactly one of them.
absl::Status CheckOwnerOrAccount(const std::string& owner_id, const std::string& account_id);

WriteOr ToWrite(const v1::CreateInventoryRequest& request);
WriteOr ToWrite(const v1::PickUpItemRequest& request);
WriteOr ToWrite(const v1::ConsumeItemRequest& request);
WriteOr ToWrite(const v1::MoveItemRequest& request);
WriteOr ToWrite(const v1::ClaimMailboxRequest& request);
WriteOr ToWrite(const v1::ResizeInventoryRequest& request);
WriteOr ToWrite(const v1::DeleteInventoryRequest& request);
WriteOr ToWrite(const v1::TransactRequest& request);
WriteOr ToWrite(const v1::Transaction& transaction);
WriteOr ToWrite(const v1::AcquireFenceRequest& request);
WriteOr ToWrite(const v1::RunExchangeRequest& request);
WriteOr ToWrite(const v1::CreateOfferRequest& request);
WriteOr ToWrite(const v1::AcceptOfferRequest& request);
WriteOr ToWrite(const v1::CancelOfferRequest& request);
WriteOr ToWrite(const v1::ClaimOfferRequest& request);
// The same record has the same once key, and so lands only once.
WriteOr ToWrite(const v1::OwnerRecord& record);
// Without its command.
WriteOr ToWrite(const v1::MoveOwnerRequest& request);

// An error if the request has something that this caller may not send.
absl::Status CheckFitFor(const auth::Caller& caller, const Write& write);
absl::Status CheckFitFor(const auth::Caller& caller, const v1::TransactRequest& request);

// Fills in its realm, its caller and its deadline.
void Address(const ServerCall& call, Write& write);

}  // namespace lairkeep::inventory
