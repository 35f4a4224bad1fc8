#include "tests/faults/clients/trader.h"

#include "tests/faults/clients/counts.h"
#include "tests/faults/clients/world.h"

namespace lairkeep::faults {
namespace {

constexpr int kMaxBatch = 64;

// Adds the operation, and what it should do to the bags. No `from` makes a grant, and no `to` a removal.
void Move(const std::string& item_id, int quantity, const std::string& from, const std::string& to,
          bags::Operation& operation, Trade& trade) {
  operation.set_item_id(item_id);
  operation.set_quantity(quantity);
  operation.set_inventory_id(from.empty() ? to : from);
  if (from.empty() || to.empty()) {
    operation.set_kind(from.empty() ? bags::OPERATION_KIND_ADD : bags::OPERATION_KIND_REMOVE);
  } else {
    operation.set_kind(bags::OPERATION_KIND_TRANSFER);
    operation.set_to_inventory_id(to);
  }
  if (!from.empty()) AddTo(trade.effects[from], item_id, -quantity);
  if (!to.empty()) AddTo(trade.effects[to], item_id, quantity);
}

absl::Status StatusOfResult(const bags::TransactionResult& result) {
  return {static_cast<absl::StatusCode>(result.code()), result.error()};
}

// All that a repeat must get again.
std::string AnswerText(absl::StatusOr<bags::TransactResponse> answer) {
  if (!answer.ok()) return answer.status().ToString();
  answer->clear_replayed();
  return answer->ShortDebugString();
}

}  // namespace

void Trader::Act() {
  const int roll = caller_.dice().Roll(1, 20);
  if (roll <= 11) return TradeOnce();
  if (roll <= 17) return TradeInBatch();
  if (roll <= 19 || old_answer_.empty()) return Look();
  RepeatAnOldTrade();
}

Trade Trader::Draft(google::protobuf::RepeatedPtrField<bags::Operation>& operations) {
  Dice& dice = caller_.dice();
  Trade trade{.id = absl::StrCat(name_, "-", ++drafted_)};
  const int first = dice.Roll(0, kPlayers - 1);
  const std::string bag = PlayerId(first);
  if (dice.OneIn(2)) {
    const std::string other = PlayerId((first + dice.Roll(1, kPlayers - 1)) % kPlayers);
    Move("potion", dice.Roll(1, 5), bag, other, *operations.Add(), trade);
    Move("gold", dice.Roll(1, 50), other, bag, *operations.Add(), trade);
  } else {
    const bool grant = dice.OneIn(2);
    const char* item_id = dice.OneIn(2) ? "gold" : "potion";
    Move(item_id, dice.Roll(1, 5), grant ? "" : bag, grant ? bag : "", *operations.Add(), trade);
  }
  return trade;
}

void Trader::TradeOnce() {
  bags::TransactRequest request;
  Trade trade = Draft(*request.mutable_operations());
  request.set_request_id(trade.id);
  request.set_reason(trade.id);
  request.set_omit_inventory(true);
  const auto answer = caller_.Ask(&BagStub::Transact, request);
  const bags::TransactResponse reply = answer.value_or(bags::TransactResponse());
  Settle(std::move(trade), answer.status(), reply.replayed(), reply.versions());
  // Rarely, so that faults come between the request and its repeats.
  if (caller_.dice().OneIn(50)) {
    old_request_ = std::move(request);
    old_answer_ = AnswerText(answer);
  }
}

void Trader::TradeInBatch() {
  bags::BatchTransactRequest request;
  std::vector<Trade> trades(caller_.dice().Roll(2, kMaxBatch));
  for (Trade& trade : trades) {
    bags::Transaction& transaction = *request.add_transactions();
    trade = Draft(*transaction.mutable_operations());
    transaction.set_request_id(trade.id);
    transaction.set_reason(trade.id);
  }
  absl::StatusOr<bags::BatchTransactResponse> reply;
  caller_.Persist(request, [&](absl::Duration timeout) {
    reply = Call(caller_.Pick<BagStub>(), &BagStub::BatchTransact, request, timeout);
    if (!reply.ok()) return reply.status();
    for (const bags::TransactionResult& result : reply->results()) {
      if (IsInDoubt(StatusOfResult(result))) return StatusOfResult(result);
    }
    return absl::OkStatus();
  });
  test::Must(reply.status());
  for (size_t i = 0; i < trades.size(); ++i) {
    const bags::TransactionResult& result = reply->results().at(static_cast<int>(i));
    Settle(std::move(trades[i]), StatusOfResult(result), result.replayed(), result.versions());
  }
}

void Trader::Settle(Trade trade, const absl::Status& status, bool replayed,
                    const google::protobuf::RepeatedPtrField<bags::InventoryVersion>& versions) {
  Journal& journal = caller_.journal();
  if (!status.ok() && !absl::IsFailedPrecondition(status))
    journal.Violated("only the rules refuse a trade", trade.id, " got ", status.ToString());
  for (const bags::InventoryVersion& version : versions) {
    trade.versions[version.inventory_id()] = version.version();
    newest_[version.inventory_id()] = std::max(newest_[version.inventory_id()], version.version());
  }
  journal.Count(kOperations);
  journal.Count(status.ok() ? kTradesApplied : kTradesRefused);
  if (replayed) journal.Count(kLostAnswers);
  journal.File(&Journal::Files::trades, std::move(trade));
}

void Trader::RepeatAnOldTrade() {
  const std::string answer = AnswerText(caller_.Ask(&BagStub::Transact, old_request_));
  caller_.journal().Count(kOperations);
  if (answer == old_answer_) return;
  caller_.journal().Violated("a request id has one outcome", old_request_.request_id(), " got {", old_answer_,
                             "}, then {", answer, "}");
}

void Trader::Look() {
  const std::string id = PlayerId(caller_.dice().Roll(0, kPlayers - 1));
  const bags::Inventory bag = ReadBag(caller_, id);
  Journal& journal = caller_.journal();
  if (bag.version() < newest_[id]) journal.File(&Journal::Files::taken_back, TakenBack{id, newest_[id]});
  newest_[id] = bag.version();
  journal.Count(kOperations);
  journal.File(&Journal::Files::sightings, Sighting{id, bag.version(), HeldIn(bag)});
}

}  // namespace lairkeep::faults
