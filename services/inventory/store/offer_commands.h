// The commands that make and end offers. Their requests are valid.
#pragma once

#include <memory>
#include <string>

#include "inventory/store/command.h"

namespace lairkeep::inventory {

std::unique_ptr<Command> OfferCommand(const v1::CreateOfferRequest& request);
std::unique_ptr<Command> OfferCommand(const v1::AcceptOfferRequest& request);
std::unique_ptr<Command> OfferCommand(const v1::CancelOfferRequest& request);
std::unique_ptr<Command> OfferCommand(const v1::ClaimOfferRequest& request);

// It changes nothing unless something is due.
std::unique_ptr<Command> ExpireOfferCommand(const std::string& offer_id);

// For an erasure. An offer from the owner is removed, once its escrow has been closed. One to the owner is
// declined if it is open, and no longer says who it was to or who accepted it.
std::unique_ptr<Command> ForgetPartyCommand(const std::string& offer_id, const std::string& owner_id);

}  // namespace lairkeep::inventory
