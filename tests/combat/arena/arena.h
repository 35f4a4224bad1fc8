// A real PostgreSQL and Inventory service for Combat replicas to work with, each also reachable through a
// proxy that can fail.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "combat/host/settings.h"
#include "common/server/server.h"
#include "tests/combat/arena/client.h"
#include "tests/support/database.h"
#include "tests/support/proxy.h"

namespace lairkeep::test {
class InventoryReplica;
}  // namespace lairkeep::test

namespace lairkeep::combat {

using test::Eventually;
using test::Must;
using test::Verdict;

// It stands still, has 1,000,000 health, and drops 100 gold. A potion heals 300.
extern const char kDummy[];
// The fields of a fight against it, with ann at 500 of 1,000 health. Her bag is "ann-bag".
inline constexpr char kAnnFights[] =
    " boss_id: 'dummy' players {player_id: 'ann' inventory_id: 'ann-bag' health: 500 position {x: 200}}";
inline constexpr char kManual[] = " clock: CLOCK_MANUAL";
inline constexpr char kAnnDrinks[] = " inputs {kind: INPUT_KIND_USE_ITEM actor_id: 'ann' item_id: 'potion'}";
inline constexpr int kDummyHealth = 1'000'000;

// A Combat service in this process. Destruction is a SIGTERM.
class CombatReplica : public Client {
 public:
  explicit CombatReplica(std::unique_ptr<Server> server)
      : Client(server->address()), server_(std::move(server)) {}

  std::string address() const { return server_->address(); }

 private:
  std::unique_ptr<Server> server_;
};

// Keeps the fights' rows locked, so that no save can commit.
class SaveBlocker {
 public:
  explicit SaveBlocker(const postgres::Database& database);

 private:
  postgres::Connection connection_;
};

// The dummy and the default bosses are stored, and ann's bag holds 3 potions.
class ArenaTest : public testing::Test {
 protected:
  ArenaTest();
  explicit ArenaTest(postgres::Database database);
  ~ArenaTest() override;

  // With `settings_`. This one reaches the database and Inventory through the proxies.
  std::unique_ptr<CombatReplica> StartBehindProxies();
  std::unique_ptr<CombatReplica> Start();

  // Closes its connections, and refuses new ones.
  static void Cut(test::Proxy& proxy);

  void CreateBag(const std::string& fields);
  void EraseOwner(const std::string& owner_id);
  void PutItem(const std::string& item_id);
  // In slots and mailbox together.
  int64_t Held(const std::string& item_id, const std::string& inventory_id = "ann-bag");
  // Waits until nothing more is owed, so that what is held is final.
  void AwaitDeliveries();
  // Waits until just one is parked.
  static v1::Delivery AwaitParked(Client& combat);
  bool Is(const std::string& condition);
  // Whether the fight's recording replays to its stored result.
  static testing::AssertionResult Replays(const std::string& address, const std::string& encounter_id = "f");

  const postgres::Database database_;
  const std::unique_ptr<test::InventoryReplica> bags_;
  const std::string inventory_address_;
  test::Proxy database_proxy_;
  test::Proxy inventory_proxy_;
  // So patient that nothing times out unless a test shortens it.
  Settings settings_;

 private:
  postgres::Connection observer_{database_, postgres::kPatient};
};

int PortOf(const std::string& address);

}  // namespace lairkeep::combat
