// The program as an operator runs it.
#include <gmock/gmock.h>

#include <csignal>
#include <list>

#include "common/base/files.h"
#include "tests/inventory/support/operations.h"
#include "tests/inventory/support/replica.h"
#include "tests/support/access.h"
#include "tests/support/any_call.h"
#include "tests/support/database.h"
#include "tests/support/program.h"
#include "tests/support/proxy.h"

namespace lairkeep::test {
namespace {

using Stub = InventoryCaller::Stub;
using testing::HasSubstr;

// The first address in the program's "ready" line.
std::string AwaitAddress(Program& program) {
  const std::string line = program.AwaitLine("ready");
  const size_t start = line.find("127.0.0.1:");
  return line.substr(start, line.find(',') - start);
}

void ExpectOneLineError(const Finished& run, const std::string& cause) {
  EXPECT_NE(run.exit_code, 0);
  EXPECT_THAT(run.output, testing::AllOf(testing::MatchesRegex("lairkeep: [^\n]*\n"), HasSubstr(cause)));
}

TEST(Up, WhatWasImportedAndPickedUpSurvivesKill9) {
  const Scratch folder;
  const std::vector<std::string> up = {"lairkeep",         "up", "--data-dir",    folder / "my data",
                                       "--inventory-port", "0",  "--combat-port", "0"};
  Program first(up);
  std::string address = AwaitAddress(first);
  ExpectOneLineError(RunProgram(up), "is in use by another `lairkeep up`");

  const auto import = [&](const std::string& table, const std::string& flag) {
    Must(WriteFile(folder / "items.csv", table));
    return RunProgram({"lairkeep", "items", "import", folder / "items.csv", flag},
                      {"LAIRKEEP_ADDRESS=" + address});
  };
  const std::string table = "---,MaxStack\nshrimp,28\npotion,3\n";
  ExpectOneLineError(import(table + "eel,many\n", "--verbose"), "items.csv: line 4: MaxStack \"many\"");
  EXPECT_THAT(import(table, "--dry-run").output, HasSubstr("would import 2 items: 1 new, 1 changed"));
  EXPECT_THAT(import(table, "--verbose").output,
              HasSubstr("+ shrimp (max_stack 28)\n~ potion: max_stack 10 -> 3"));
  Must(InventoryCaller(address).Call(&Stub::Transact, Create("bag", 2) + Add("bag", 60, "shrimp", kLeave)));
  first.process().Signal(SIGKILL);

  Program second(up);
  address = AwaitAddress(second);
  EXPECT_EQ(RunProgram({"lairkeep", "inventory", "show", "bag", "--address", address}).output,
            "bag: version 1, 2 of 2 slots used\n"
            "SLOT  ITEM    QUANTITY  ATTRIBUTES\n"
            "1     shrimp  28\n"
            "2     shrimp  28\n");
  EXPECT_THAT(RunProgram({"lairkeep", "inventory", "history", "bag", "--address", address}).output,
              HasSubstr("added 56 shrimp"));
  EXPECT_EQ(import(table, "--verbose").output, "imported 2 items: 0 new, 0 changed, 2 unchanged\n");

  const std::vector<std::string> audit = {"lairkeep", "audit", "--database-url-file",
                                          folder / "my data/database-url"};
  EXPECT_EQ(RunProgram(audit).exit_code, 0);
  const std::string url = Must(ReadFile(audit.back(), 1000));
  Sql(Must(postgres::Database::Parse(url.substr(0, url.size() - 1))),
      "UPDATE inventory.inventories SET version = 2");
  EXPECT_EQ(RunProgram(audit).exit_code, 1);

  second.process().Signal(SIGINT);
  EXPECT_EQ(second.AwaitExit(), 0);
  EXPECT_FALSE(std::filesystem::exists(folder / "my data/postgres/postmaster.pid"));
}

TEST(Up, F_S16_StartsAtOnceAfterItsFirstStartWasKilled) {
  const Scratch folder;
  const std::vector<std::string> up = {"lairkeep",         "up", "--data-dir",    folder / "data",
                                       "--inventory-port", "0",  "--combat-port", "0"};
  Program first(up);
  // From here on, initdb makes files quickly.
  ASSERT_TRUE(Eventually([&] {
    return std::filesystem::exists(folder / "data/postgres.new/data/base/1/1259") ||
           std::filesystem::exists(folder / "data/postgres");
  }));
  first.process().Signal(SIGKILL);
  Program second(up);
  EXPECT_EQ(Health(OpenChannel(AwaitAddress(second))), "SERVING");
  second.process().Signal(SIGINT);
  EXPECT_EQ(second.AwaitExit(), 0);
}

TEST(Commands, F_L5_ASecretThatIsSetButEmptyIsRefused) {
  // Without the guard these fail too, for want of a database or a service.
  for (const std::string name : {"ADMIN_KEYS", "SERVER_KEYS_FILE", "PLAYER_SECRET", "PLAYER_PUBLIC_KEYS_FILE",
                                 "TLS_CERT_FILE", "INVENTORY_KEY", "DATABASE_URL"}) {
    ExpectOneLineError(RunProgram({"lairkeep", "serve", "combat"}, {"LAIRKEEP_" + name + "="}),
                       "LAIRKEEP_" + name + " is set but empty");
  }
  ExpectOneLineError(RunProgram({"lairkeep", "serve", "inventory", "--admin-keys", ""}),
                     "--admin-keys is set but empty");
}

// 0.0.0.0 does not count as loopback, yet a call to it stays on this machine.
TEST(Commands, F_L4_AKeyGoesBeyondLoopbackAsPlainTextOnlyIfThatIsAskedFor) {
  const auto server = Must(inventory::StartInventory(WithKeys(), NewDatabase("inventory"), {}));
  const std::string beyond = "0.0.0.0" + server->address().substr(server->address().find(':'));
  const std::string key = absl::StrCat("LAIRKEEP_KEY=", kServerKey);
  const std::vector<std::string> show = {"lairkeep", "inventory", "show", "bag", "--address", beyond};
  ExpectOneLineError(RunProgram(show, {key}), "as plain text; pass --tls, or --plaintext");
  ExpectOneLineError(RunProgram(show, {key, "LAIRKEEP_PLAINTEXT=true"}), "INVENTORY_NOT_FOUND");
  ExpectOneLineError(RunProgram(show), "CREDENTIAL_MISSING");
  ExpectOneLineError(
      RunProgram({"lairkeep", "demo", "--inventory-address", server->address(), "--combat-address", beyond},
                 {key}),
      "as plain text");
}

TEST(Serve, F_L4_KeysTravelBeyondLoopbackAsPlainTextOnlyIfThatIsAskedFor) {
  const std::string beyond = absl::StrCat("0.0.0.0:", FreePort());
  const std::vector<std::string> variables = {
      "LAIRKEEP_DATABASE_URL=" + NewDatabase("combat").connection_string(), "LAIRKEEP_LISTEN=127.0.0.1:0",
      absl::StrCat("LAIRKEEP_INVENTORY_ADDRESS=127.0.0.1:", FreePort()),
      absl::StrCat("LAIRKEEP_SERVER_KEYS=", kServerKey), absl::StrCat("LAIRKEEP_INVENTORY_KEY=", kServerKey)};
  const auto combat = [](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"lairkeep", "serve", "combat"});
    return flags;
  };
  ExpectOneLineError(RunProgram(combat({"--listen", beyond}), variables), "pass --plaintext");
  ExpectOneLineError(RunProgram(combat({"--advertise-address", beyond, "--inventory-plaintext"}), variables),
                     "pass --plaintext");
  ExpectOneLineError(RunProgram(combat({"--inventory-address", beyond}), variables),
                     "or --inventory-plaintext");
  Program(combat({"--inventory-address", beyond, "--inventory-plaintext"}), variables).AwaitLine("ready");
  Program(combat({"--inventory-address", beyond, "--advertise-address", beyond, "--plaintext"}), variables)
      .AwaitLine("ready");
}

TEST(Commands, F_L1_ATokenIsMadeOnlyAsServicesWouldTakeIt) {
  const std::vector<std::string> secret = {absl::StrCat("LAIRKEEP_PLAYER_SECRET=", kPlayerSecret)};
  ExpectOneLineError(RunProgram({"lairkeep", "token", "ann", "--lifetime", "2d"}, secret),
                     "longer than --player-max-lifetime, 24h");
  std::string token =
      RunProgram({"lairkeep", "token", "ann", "--player-issuer=login", "--player-audience=lair"}, secret)
          .output;
  token.pop_back();
  const auth::TokenKeys keys{.secrets = {kPlayerSecret}, .claims = {.issuer = "login", .audience = "lair"}};
  EXPECT_EQ(Must(auth::VerifyToken(token, keys, absl::Now())).player_id, "ann");
}

TEST(Commands, EachMistakeGetsOneClearLine) {
  const Scratch folder;
  const Proxy port_holder(FreePort());
  const std::string taken = absl::StrCat(port_holder.port()), nobody = absl::StrCat("127.0.0.1:", FreePort());
  const std::string migrated = NewDatabase("inventory").connection_string();
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes = {
      {{"up", "--data-dir", folder / "d", "--inventory-port", taken},
       "Address already in use; choose another port with --inventory-port"},
      {{"up", "--inventory-port", "70000"}, "--inventory-port"},
      {{"migrate"}, "name the database with --database-url"},
      {{"migrate", "--database-url", "localhost:5432"}, "the database URL is not valid"},
      {{"migrate", "--database-url", "postgresql://" + nobody + "/game"}, "Connection refused"},
      {{"serve", "inventory", "--database-url", NewOwnDatabaseUrl()}, "run `lairkeep migrate`"},
      {{"serve", "inventory", "--database-url", migrated, "--listen", "127.0.0.1:" + taken},
       "Address already in use"},
      {{"serve", "inventory", "--database-url", migrated, "--listen", "0.0.0.0:0"}, "pass --allow-anonymous"},
      {{"serve", "inventory", "--history-retention", "soon"}, "is not a duration"},
      {{"inventory", "show", "bag", "--address", nobody}, "no service answers at " + nobody},
      {{"items", "import", folder / "none.csv"}, "No such file"},
      {{"frobnicate"}, "frobnicate"},
  };
  for (auto [command, cause] : mistakes) {
    command.insert(command.begin(), "lairkeep");
    ExpectOneLineError(RunProgram(command), cause);
  }
  ExpectOneLineError(RunProgram({"lairkeep", "up", "--data-dir", folder / "d", "--inventory-port", "0",
                                 "--combat-port", "0"},
                                {"LAIRKEEP_POSTGRES_BIN=" + folder.path()}),
                     "has no initdb and postgres");
}

TEST(Migrate, RunsSeveralTimesAtOnceWithoutASuperuserAndRefusesANewerSchema) {
  const postgres::Database admin = AsSuperuser(Must(postgres::Database::Parse(NewOwnDatabaseUrl())));
  Sql(admin, "CREATE ROLE studio LOGIN PASSWORD 'p'; GRANT CREATE ON DATABASE " +
                 Sql(admin, "SELECT current_database()") + " TO studio");
  const std::vector<std::string> environment = {"LAIRKEEP_DATABASE_URL=" + admin.connection_string() +
                                                " user=studio password=p"};
  std::list<Program> runs;
  for (int i = 0; i < 4; ++i) runs.emplace_back(std::vector<std::string>{"lairkeep", "migrate"}, environment);
  int migrated = 0;
  for (Program& run : runs) {
    EXPECT_EQ(run.AwaitExit(), 0) << run.Output();
    migrated += run.Output().starts_with("inventory: migrated") ? 1 : 0;
  }
  EXPECT_EQ(migrated, 1);
  Sql(admin, "INSERT INTO inventory.migrations VALUES (999)");
  ExpectOneLineError(RunProgram({"lairkeep", "serve", "inventory"}, environment), "run a newer lairkeep");
}

TEST(Serve, ReadinessFollowsTheDatabaseAndLivenessDoesNot) {
  const postgres::Database database = NewDatabase("inventory");
  Proxy proxy(DatabasePort());
  Program serve({"lairkeep", "serve", "inventory", "--listen", "127.0.0.1:0", "--database-url",
                 ThroughPort(database, proxy.port()).connection_string()});
  const std::string address = AwaitAddress(serve);
  EXPECT_EQ(Health(OpenChannel(address), "lairkeep.inventory.v1.InventoryService"), "SERVING");
  proxy.Set(Proxy::Mode::kRefuse);
  EXPECT_TRUE(Eventually([&] { return Health(OpenChannel(address), "") == "NOT_SERVING"; }));
  EXPECT_EQ(Health(OpenChannel(address), "liveness"), "SERVING");
  proxy.Set(Proxy::Mode::kPass);
  EXPECT_TRUE(Eventually([&] { return Health(OpenChannel(address), "") == "SERVING"; }));
  serve.process().Signal(SIGTERM);
  EXPECT_EQ(serve.AwaitExit(), 0);
}

}  // namespace
}  // namespace lairkeep::test
