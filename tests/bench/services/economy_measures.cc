// Exchanges, the market and imports.
#include <fstream>
#include <iostream>

#include "absl/strings/substitute.h"
#include "common/base/clock.h"
#include "common/base/random_id.h"
#include "common/channel/channel.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tests/bench/services/measures.h"

#include "tests/support/expect.h"
#include "tests/support/proto.h"
#include "tests/support/scratch.h"
#include "tools/load/channel.h"

namespace lairkeep::bench {
namespace {

namespace api = inventory::v1;
using EconomyStub = api::InventoryService::Stub;
using test::Must;

constexpr int64_t kStock = 20'000;

// Each bag has room for gold alone, so every reward is gold too.
constexpr char kBenchEconomy[] = R"(
offers: {max_open_from_owner: 1000000}
loot_tables:
  box: {weighted: [{item: gold, weight: 90}, {item: gold, quantity: [2, 5], weight: 9}, {table: jackpot, weight: 1, pity: 50}]}
  jackpot: {guaranteed: [{item: gold, quantity: 20}]}
exchanges:
  vendor: {costs: [{item: gold, quantity: 2}], rewards: [{item: gold}]}
  box: {costs: [{item: gold, quantity: 2}], rewards: [{table: box}], limits: [{count: 1000000, per: owner, reset: daily}]}
  plenty: {costs: [{item: gold, quantity: 2}], rewards: [{item: gold}], limits: [{count: 1000000000, per: realm}]}
  scarce-$0: {costs: [{item: gold, quantity: 2}], rewards: [{item: gold}], limits: [{count: $1, per: realm}]}
)";

class Buyer final : public load::Caller {
 public:
  Buyer(EconomyStub& stub, const std::string& exchange_id, int64_t* sold) : stub_(stub), sold_(sold) {
    request_.set_realm(kRealm);
    request_.set_exchange_id(exchange_id);
    request_.add_inventory_ids();
  }

  ~Buyer() override { CountSale(); }

  void Start(grpc::ClientContext& context, grpc::CompletionQueue& queue) override {
    CountSale();
    request_.set_request_id(NewRequestId());
    request_.set_inventory_ids(0, load::BagId(static_cast<int>(Random() % kUsualBags)));
    Await(stub_.AsyncRunExchange(&context, request_, &queue), response_);
  }

 private:
  // A tally leaves out the calls before and after its time, and this must count every one.
  void CountSale() {
    if (sold_ != nullptr && !response_.spent().empty()) ++*sold_;
    response_.Clear();
  }

  EconomyStub& stub_;
  int64_t* const sold_;
  api::RunExchangeRequest request_;
  api::RunExchangeResponse response_;
};

load::Tally Buy(EconomyStub& stub, const std::string& exchange_id, const load::Pace& pace,
                int64_t* sold = nullptr) {
  return load::Drive(pace, [&] { return std::make_unique<Buyer>(stub, exchange_id, sold); });
}

void PutBenchEconomy(EconomyStub& stub, const std::string& run_id) {
  api::PutEconomyRequest request;
  request.set_text(absl::Substitute(kBenchEconomy, run_id, kStock));
  Must(Call(stub, &EconomyStub::PutEconomy, request));
}

// 1,000 offers are made through the service, at as many prices. The others are copies of their rows.
void FillMarket(EconomyStub& stub, const std::string& url, const std::string& realm, int offers) {
  const std::string in_realm = "realm: '" + realm + "' ";
  if (!Call(stub, &EconomyStub::CreateInventory,
            test::Parse<api::CreateInventoryRequest>(in_realm +
                                                     "inventory_id: 's' owner_id: 's' slot_count: 50 "
                                                     "initial_items {item_id: 'gem' quantity: 1000}"))
           .ok())
    return;
  for (int i = 0; i < 1'000; ++i) {
    Must(Call(
        stub, &EconomyStub::CreateOffer,
        test::Parse<api::CreateOfferRequest>(absl::StrCat(
            in_realm, "offer_id: 'o", 1'000 + i,
            "-0000' inventory_id: 's' give {item_id: 'gem' quantity: 1} want {item_id: 'gold' quantity: ",
            1 + i, "}"))));
  }
  postgres::Connection connection(Must(postgres::Database::Parse(url)), postgres::kPatient);
  Must(connection.Script(absl::Substitute(R"sql(
    INSERT INTO inventory.offers
    SELECT realm, replace(key, '-0000', tag), replace(from_order, '-0000', tag), '', left(market_order, -5) || tag, due_micros, 0,
           decode(replace(encode(offer, 'hex'), encode('-0000', 'hex'), encode(tag::bytea, 'hex')), 'hex')
    FROM inventory.offers, (SELECT '-' || lpad(n::text, 4, '0') AS tag FROM generate_series(1, $1) n) copies
    WHERE realm = '$0' ORDER BY random();
    ANALYZE inventory.offers)sql",
                                          realm, offers / 1'000 - 1)));
}

double MillisForAPage(EconomyStub& stub, const std::string& realm) {
  constexpr int kPages = 50;
  auto request =
      test::Parse<api::ListOffersRequest>("item_id: 'gem' want_item_id: 'gold' realm: '" + realm + "'");
  const absl::Time start = SteadyNow();
  for (int page = 0; page < kPages; ++page) {
    const api::ListOffersResponse response = Must(Call(stub, &EconomyStub::ListOffers, request));
    if (response.offers_size() != 100) throw std::runtime_error("a page of the market is short");
    request.set_page_token(response.next_page_token());
  }
  return absl::ToDoubleMilliseconds(SteadyNow() - start) / kPages;
}

void WriteOwners(const std::string& path, int count) {
  std::ofstream file(path);
  for (int i = 0; i < count; ++i) {
    file
        << absl::Substitute(
               R"({"owner_id": "p$0", "account_id": "a$1", "inventories": [{"inventory_id": "p$0-bag", "slot_count": 20, "stacks": [{"slot": 2, "item_id": "gold", "quantity": $2}, )"
               R"({"slot": 5, "item_id": "hearthblade", "quantity": 1, "instance_id": "h$0"}]}, {"inventory_id": "p$0-bank", "stacks": [{"slot": 1, "item_id": "ore", "quantity": 9}]}]})",
               i, i / 2, i + 1)
        << '\n';
  }
}

}  // namespace

void MeasureExchanges(const Plan& plan) {
  const Replica replica = Rig::Serve("inventory", plan.rig.DatabaseWith(kUsualBags));
  EconomyStub stub(load::OpenLeanChannel(replica.endpoint()));
  const std::string run_id = RandomId();
  PutBenchEconomy(stub, run_id);
  const load::Pace many{.duration = plan.turn}, few{.callers = 64, .duration = plan.turn};
  const auto series = Interleave(
      plan.rounds,
      {[&] { return Flawless(load::WriteToBags(replica.endpoint(), UsualBags(), {}, many)).rate(); },
       [&] { return Flawless(Buy(stub, "vendor", many)).rate(); },
       [&] { return Flawless(Buy(stub, "box", many)).rate(); },
       [&] { return Flawless(Buy(stub, "plenty", few)).rate(); }});
  const std::string names[] = {"pick-ups, 256 callers", "a vendor's line, 256 callers",
                               "a box with pity and a daily limit, 256 callers",
                               "one realm-limited line, 64 callers"};
  for (size_t i = 0; i < series.size(); ++i) series[i].Print(names[i] + ", calls a second");
  for (size_t i = 1; i < series.size(); ++i) (series[i] / series[0]).Print(names[i] + " / pick-ups", 2);

  int64_t sold = 0;
  for (int64_t before = -1; sold != before;) {
    before = sold;
    Buy(stub, "scarce-" + run_id, {.callers = 64, .duration = plan.turn}, &sold);
  }

  std::cout << "  64 buyers of a line with a limit of " << kStock << " bought " << sold << '\n';
}

void MeasureMarket(const Plan& plan) {
  const std::string small_url = plan.rig.DatabaseWith(1), large_url = plan.rig.DatabaseWith(2);
  const Replica small = Rig::Serve("inventory", small_url), large = Rig::Serve("inventory", large_url);
  EconomyStub few(OpenChannel(small.endpoint())), many(OpenChannel(large.endpoint()));
  for (EconomyStub* stub : {&few, &many}) PutBenchEconomy(*stub, "market");
  FillMarket(few, small_url, "market", 10'000);
  FillMarket(many, large_url, "market", 1'000'000);
  const auto series = Interleave(plan.rounds, {[&] { return MillisForAPage(many, "market"); },
                                               [&] { return MillisForAPage(few, "market"); }});
  series[0].Print("a million offers, ms for a page of 100", 2);
  series[1].Print("10,000 offers, ms for a page of 100", 2);
  (series[0] / series[1]).Print("large / small", 2);
}

void MeasureImport(const Plan& plan) {
  const test::Scratch folder;
  std::vector<Series> seconds(2), kib(2);
  const int counts[] = {25'000, 100'000};
  for (int round = 0; round < std::min(plan.rounds, 3); ++round) {
    for (int size = 0; size < 2; ++size) {
      plan.rig.DropDatabaseWith(3);
      const Replica replica = Rig::Serve("inventory", plan.rig.DatabaseWith(3));
      WriteOwners(folder / "owners", counts[size]);
      const absl::Time start = SteadyNow();
      test::Program import(
          {"lairkeep", "inventory", "import", folder / "owners", "--address", replica.endpoint().address});
      import.AwaitLine(absl::StrCat(counts[size] - 10'000 - counts[size] % 10'000, " owners so far"));
      kib[size].Add(StatusKiB(import, "VmHWM:"));
      import.AwaitLine(absl::StrCat(counts[size], " owners imported"));
      seconds[size].Add(absl::ToDoubleSeconds(SteadyNow() - start));
    }
  }
  for (int size = 0; size < 2; ++size) {
    seconds[size].Print(absl::StrCat(counts[size], " owners, seconds"), 1);
    kib[size].Print(absl::StrCat(counts[size], " owners, the command's peak KiB near the end"));
  }
  (seconds[1] / seconds[0]).Print("four times the owners, times the time", 2);
}

}  // namespace lairkeep::bench
