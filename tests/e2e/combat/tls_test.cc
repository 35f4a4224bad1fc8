// Real processes with keys and TLS, as an operator runs them.
#include <deque>
#include <nlohmann/json.hpp>

#include "tests/combat/arena/arena.h"
#include "tests/support/access.h"
#include "tests/support/any_call.h"
#include "tests/support/openssl.h"

namespace lairkeep::combat {
namespace {

using test::TextOf;
using testing::HasSubstr;

class TlsTest : public ArenaTest {
 protected:
  TlsTest() {
    Issue("old");
    Issue("new");
    Install("old", TextOf(folder_ / "old.crt"));
    Must(WriteFile(folder_ / "keys", test::kServerKey));
    Must(WriteFile(folder_ / "combats-key", test::kServerKey));
  }

  // A certificate that is its own authority.
  void Issue(const std::string& name) {
    test::OpenSsl({"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days",
                   "2", "-subj", "/CN=" + name, "-addext", "subjectAltName=DNS:localhost,DNS:combat.test",
                   "-keyout", folder_ / (name + ".key"), "-out", folder_ / (name + ".crt")});
  }

  // Key and certificate share a file, so they change together.
  void Install(const std::string& name, const std::string& authorities) {
    Must(WriteFile(folder_ / "ca.pem", authorities));
    Must(WriteFile(folder_ / "tls.pem",
                   TextOf(folder_ / (name + ".crt")) + TextOf(folder_ / (name + ".key"))));
  }

  std::vector<std::string> Variables() const {
    return {"LAIRKEEP_DATABASE_URL=" + database_.connection_string(),
            "LAIRKEEP_LISTEN=127.0.0.1:0",
            "LAIRKEEP_TLS_CERT_FILE=" + folder_ / "tls.pem",
            "LAIRKEEP_TLS_KEY_FILE=" + folder_ / "tls.pem",
            "LAIRKEEP_TLS_CA_FILE=" + folder_ / "ca.pem",
            "LAIRKEEP_SERVER_KEYS_FILE=" + folder_ / "keys",
            "LAIRKEEP_INVENTORY_KEY_FILE=" + folder_ / "combats-key",
            std::string("LAIRKEEP_PLAYER_SECRET=") + test::kPlayerSecret};
  }

  // Gives the address, by the name that the certificate has.
  std::string Serve(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"lairkeep", "serve"});
    return absl::StrCat(
        "localhost:", PortOf(programs_.emplace_back(std::move(arguments), Variables()).AwaitLine("ready: ")));
  }

  Endpoint Trusting(const std::string& name, const std::string& address,
                    const std::string& credential = test::kServerKey) {
    return {address, [credential] { return credential; }, true, folder_ / name};
  }

  const test::Scratch folder_;
  std::deque<test::Program> programs_;
};

TEST_F(TlsTest, CertificatesAndCombatsKeyRotateUnderARunningFight) {
  const std::string probes = absl::StrCat("127.0.0.1:", test::FreePort());
  const std::string bags = Serve({"inventory", "--probe-listen", probes, "--max-connection-age", "1s"});
  const std::vector<std::string> combat = {"combat",          "--inventory-address", bags,
                                           "--inventory-tls", "--peer-tls-name",     "combat.test"};
  const std::string owner = Serve(combat), other = Serve(combat);
  EXPECT_EQ(test::Health(OpenChannel(probes)), "SERVING");
  EXPECT_THAT(test::Health(OpenChannel(bags)), HasSubstr("UNAVAILABLE"));
  EXPECT_THAT(test::Health(OpenChannel(Trusting("new.crt", bags))), HasSubstr("UNAVAILABLE"));

  Client game(Trusting("ca.pem", owner));
  Must(game.CreateEncounter(kAnnFights));
  const test::Finished token = test::RunProgram({"lairkeep", "token", "ann"}, Variables());
  Client ann(Trusting("old.crt", other, token.output));
  const auto watch = ann.Watch();
  watch->Await(v1::WATCH_KIND_SNAPSHOT);

  Install("new", TextOf(folder_ / "old.crt") + TextOf(folder_ / "new.crt"));
  Must(WriteFile(folder_ / "combats-key", "the-next-key-0123456789"));
  Must(WriteFile(folder_ / "keys", "the-next-key-0123456789"));
  for (const std::string& address : {bags, owner})
    EXPECT_TRUE(
        Eventually([&] { return test::Health(OpenChannel(Trusting("new.crt", address))) == "SERVING"; }));
  EXPECT_TRUE(Eventually([&] { return absl::IsUnauthenticated(game.GetEncounter().status()); }));
  Must(Client(Trusting("new.crt", owner, "the-next-key-0123456789"))
           .SubmitInputs(Damage("boss", kDummyHealth)));
  EXPECT_EQ(watch->Await(v1::EVENT_KIND_LOOT).quantity(), 100);
  AwaitDeliveries();

  const auto show = [&](const std::string& flag) {
    return test::RunProgram({"lairkeep", "inventory", "show", "ann-bag", "--address", bags,
                             "--key=the-next-key-0123456789", flag})
        .output;
  };
  EXPECT_THAT(show("--tls-ca-file=" + folder_ / "new.crt"), HasSubstr("gold"));
  EXPECT_THAT(show("--tls-ca-file=" + folder_ / "old.crt"), HasSubstr("check --tls"));
  EXPECT_THAT(show("--realm=default"), HasSubstr("check --tls"));
}

TEST_F(TlsTest, TheLogHasRequestIdsAndNoCredential) {
  const std::string address = Serve({"combat", "--log-calls"});
  EXPECT_FALSE(Client(Trusting("ca.pem", address)).EndEncounter(R"(request_id: 'r"1\n')").ok());
  EXPECT_FALSE(Client(Trusting("ca.pem", address, "a-mistyped-key-0123456789")).GetEncounter().ok());
  const nlohmann::json line = nlohmann::json::parse(programs_[0].AwaitLine("EndEncounter"));
  EXPECT_EQ(line["request_id"], "r\"1\\x0a");
  EXPECT_EQ(nlohmann::json::parse(programs_[0].AwaitLine("GetEncounter"))["code"], "UNAUTHENTICATED");
  EXPECT_THAT(programs_[0].Output(), testing::Not(HasSubstr("0123456789")));
}

TEST_F(TlsTest, AMistakeInTheFlagsGetsOneLine) {
  for (const auto& [flag, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--tls-key-file=" + folder_ / "new.key", "is not the key of"},
           {"--tls-cert-file=" + folder_ / "keys", "holds no certificate"},
           {"--tls-ca-file=" + folder_ / "nothing", "nothing: No such file"},
           {"--admin-keys=short", "must have 16 to"},
           {"--server-keys=0123456789abcdef", "are both set"},
           {"--allow-anonymous", "does not go with keys"},
           {"--metrics-listen=" + inventory_address_, "--metrics-listen"}}) {
    const test::Finished run = test::RunProgram({"lairkeep", "serve", "combat", flag}, Variables());
    EXPECT_EQ(run.exit_code, 1);
    EXPECT_THAT(run.output, testing::AllOf(testing::MatchesRegex("lairkeep: [^\n]*\n"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace lairkeep::combat
