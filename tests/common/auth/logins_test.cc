// The program itself, with the flags of docs/logins.md. The tokens are shaped like the providers', with keys
// that the test makes.
#include <gmock/gmock.h>

#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "common/auth/jwks_source.h"
#include "common/auth/limits.h"
#include "common/channel/channel.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"
#include "tests/common/auth/signing_key.h"
#include "tests/support/access.h"
#include "tests/support/any_call.h"
#include "tests/support/database.h"
#include "tests/support/web_caller.h"

namespace lairkeep::test {
namespace {

using nlohmann::json;

constexpr char kRefused[] = "UNAUTHENTICATED INVALID_CREDENTIAL";
constexpr char kCallAgain[] = "UNAVAILABLE SIGNING_KEY_UNKNOWN";

size_t Occurrences(const std::string& text, absl::string_view of) {
  return std::vector<absl::string_view>(absl::StrSplit(text, of)).size() - 1;
}

class Logins : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    database = "--database-url=" + NewDatabaseUrl();
    ASSERT_EQ(RunProgram({"lairkeep", "migrate", database}).exit_code, 0);
  }

  void Serve(std::vector<std::string> flags, const std::vector<std::string>& environment = {}) {
    service.reset();
    flags.insert(flags.begin(), {"lairkeep", "serve", "inventory", database, "--listen=127.0.0.1:0",
                                 "--metrics-listen", metrics, "--http-listen", http, "--server-keys",
                                 kServerKey, "--player-realm=eu", "--player-rate=100000"});
    service = std::make_unique<Program>(flags, environment);
    const std::string ready = service->AwaitLine("ready: ");
    address = std::string(absl::StripAsciiWhitespace(ready.substr(ready.rfind(' '))));
  }

  // A player may list only their own inventories, so OK shows who the token was taken for.
  std::string AsAnn(const std::string& credential, const std::string& realm = "eu") {
    return Verdict(
        CallByName(OpenChannel(As(credential, address)),
                   inventory::v1::ListInventoriesRequest::descriptor()->file()->service(0)->full_name() +
                       ".ListInventories",
                   "owner_id: 'ann' realm: '" + realm + "'"));
  }

  bool Stale() {
    const std::string page = Must(auth::JwksSource{"http://" + metrics + "/metrics"}.Download(false));
    return Occurrences(page, "\nlairkeep_credentials_stale 1") == 1;
  }

  json Timed(json claims, int64_t lifetime = 3600, int64_t age = 0) const {
    claims.update({{"iat", now - age}, {"exp", now - age + lifetime}});
    return claims;
  }

  static inline std::string database;
  const Scratch folder;
  const int port = FreePort();
  const std::string jwks = absl::StrCat("--player-jwks=http://127.0.0.1:", port, "/jwks?key=hush");
  const std::string metrics = absl::StrCat("127.0.0.1:", FreePort());
  const std::string http = absl::StrCat("127.0.0.1:", FreePort());
  const int64_t now = absl::ToUnixSeconds(absl::Now());
  const json ann = Timed({{"sub", "ann"}, {"iss", "login"}, {"aud", "lair"}});
  std::unique_ptr<Program> service;
  std::string address;
};

TEST_F(Logins, Nakama) {
  Serve({"--player-secret", kPlayerSecret, "--player-id-claim=uid", "--player-max-lifetime=365d"});
  const json header = {{"alg", "HS256"}, {"typ", "JWT"}};
  // A client chooses its own `vrs`.
  const json session = {{"tid", "7"}, {"uid", "ann"}, {"usn", "bob"}, {"vrs", {{"realm", "us"}}}};
  const std::string token = SignToken(header, Timed(session, 60), {"-hmac", kPlayerSecret});
  EXPECT_EQ(AsAnn(token), "OK");
  const json refreshed = Timed(session, 200'060, 200'000);
  EXPECT_EQ(AsAnn(SignToken(header, refreshed, {"-hmac", kPlayerSecret})), "OK") << "it keeps its `iat`";
  EXPECT_EQ(AsAnn(token, "us"), "PERMISSION_DENIED WRONG_REALM");
  EXPECT_EQ(AsAnn(SignToken(header, Timed(session), {"-hmac", "the key of refresh tokens"})), kRefused);
  EXPECT_EQ(AsAnn(TokenFor("ann", absl::Hours(1), "eu")), kRefused) << "it has `sub`, and no `uid`";
}

TEST_F(Logins, Firebase) {
  const SigningKey key("5a1f", "RS256");
  Must(WriteFile(folder / "jwks", json{{"5a1f", TextOf(key.certificate_file())}}.dump()));
  const auto provider = ServeKeys(folder, port, &key);
  Serve({absl::StrCat("--player-jwks=https://127.0.0.1:", port, "/jwks"), "--player-jwks-ca-file",
         key.certificate_file(), "--player-issuer=https://securetoken.google.com/lair",
         "--player-audience=lair"});
  json claims = Timed({{"iss", "https://securetoken.google.com/lair"},
                       {"aud", "lair"},
                       {"sub", "ann"},
                       {"user_id", "ann"},
                       {"auth_time", now - 900'000},
                       {"firebase", {{"sign_in_provider", "anonymous"}}}});
  EXPECT_EQ(AsAnn(key.Sign(claims, {{"typ", "JWT"}})), "OK");
  claims["realm"] = "us";
  EXPECT_EQ(AsAnn(key.Sign(claims), "us"), "OK") << "a custom claim comes before --player-realm";
  claims.update({{"iss", "https://securetoken.google.com/other"}, {"aud", "other"}});
  EXPECT_EQ(AsAnn(key.Sign(claims), "us"), kRefused);
}

TEST_F(Logins, Cognito) {
  const SigningKey access_key("Yw+/1=", "RS256"), id_key("aQ+/2=", "RS256");
  Must(WriteFile(folder / "jwks", JwksOf({access_key.Jwk(), id_key.Jwk()})));
  const auto provider = ServeKeys(folder, port);
  const std::string pool = "https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_lair";
  json access =
      Timed({{"sub", "ann"}, {"iss", pool}, {"client_id", "game"}, {"token_use", "access"}}, 86'400);
  const std::string id =
      id_key.Sign(Timed({{"sub", "ann"}, {"iss", pool}, {"aud", "game"}, {"token_use", "id"}}));
  Serve({jwks, "--player-issuer", pool, "--player-audience=game"});
  EXPECT_EQ(AsAnn(id), "OK");
  EXPECT_EQ(AsAnn(access_key.Sign(access)), kRefused);
  Serve({jwks, "--player-issuer", pool, "--player-audience=game", "--player-audience-claim=client_id"});
  EXPECT_EQ(AsAnn(id), kRefused);
  EXPECT_EQ(AsAnn(access_key.Sign(access)), "OK");
  access["client_id"] = "forum";
  EXPECT_EQ(AsAnn(access_key.Sign(access)), kRefused);
}

TEST_F(Logins, Unity) {
  const SigningKey key("public:67", "RS256");
  Must(WriteFile(folder / "jwks", JwksOf({key.Jwk()})));
  const std::string issuer = "https://player-auth.services.api.unity.com";
  Serve({"--player-jwks", folder / "jwks", "--player-issuer", issuer, "--player-audience=envId:e1"});
  json claims = Timed({{"iss", issuer},
                       {"sub", "ann"},
                       {"nbf", now},
                       {"project_id", "p1"},
                       {"idd", "d1"},
                       {"aud", {"idd:d1", "envName:production", "envId:e1", "upid:p1"}}});
  EXPECT_EQ(AsAnn(key.Sign(claims, {{"typ", "JWT"}})), "OK");
  claims["aud"] = {"idd:d1", "envName:test", "envId:e2", "upid:p1"};
  EXPECT_EQ(AsAnn(key.Sign(claims, {{"typ", "JWT"}})), kRefused);
}

TEST_F(Logins, TheTokenCommandMintsWhatTheSameFlagsAccept) {
  std::vector<std::string> flags = {"--player-secret", kPlayerSecret, "--player-id-claim=uid",
                                    "--player-audience=game", "--player-audience-claim=client_id"};
  Serve(flags);
  flags.insert(flags.begin(), {"lairkeep", "token", "ann", "--player-realm=eu"});
  EXPECT_EQ(AsAnn(std::string(absl::StripAsciiWhitespace(RunProgram(flags).output))), "OK");
}

TEST_F(Logins, PlainTextBeyondLoopbackMustBeAskedFor) {
  const SigningKey key("one", "ES256");
  Must(WriteFile(folder / "jwks", JwksOf({key.Jwk()})));
  const auto provider = ServeKeys(folder, port);
  // It reaches the test's server, though it does not read as loopback.
  const std::string beyond = absl::StrCat("--player-jwks=http://0.0.0.0:", port, "/jwks");
  const std::string refusal =
      RunProgram({"lairkeep", "serve", "inventory", database, "--listen=127.0.0.1:0", beyond,
                  "--player-issuer=login", "--player-audience=lair", "--plaintext=false"})
          .output;
  EXPECT_THAT(refusal, testing::HasSubstr("pass --plaintext"));
  Serve({beyond, "--player-issuer=login", "--player-audience=lair", "--plaintext"}, {"no_proxy=*"});
  EXPECT_EQ(AsAnn(key.Sign(ann)), "OK");
}

TEST_F(Logins, KeysAreRotatedAndThenTakenDownWithNoGoodCallRefused) {
  const SigningKey old("old", "ES256"), fresh("fresh", "ES256");
  Must(WriteFile(folder / "jwks", JwksOf({old.Jwk()})));
  auto provider = ServeKeys(folder, port);
  Serve({jwks, "--player-issuer=login", "--player-audience=lair", "--player-jwks-refresh=1s"});
  const std::string old_token = old.Sign(Timed(ann, 3600, 600)), fresh_token = fresh.Sign(ann);
  const auto calling_until = [&](const std::string& token, const std::function<bool()>& done) {
    return Eventually([&] {
      EXPECT_EQ(AsAnn(token), "OK");
      return done();
    });
  };
  Must(WriteFile(folder / "jwks", JwksOf({old.Jwk(), fresh.Jwk()})));
  ASSERT_TRUE(
      calling_until(old_token, [&] { return Occurrences(service->Output(), "keys have changed") > 0; }));
  Must(WriteFile(folder / "jwks", JwksOf({fresh.Jwk()})));
  ASSERT_TRUE(calling_until(fresh_token, [&] { return AsAnn(old_token) == kRefused; }));

  // The outage changes its form, and is still one line in the log.
  Must(WriteFile(folder / "jwks", "<html>"));
  ASSERT_TRUE(calling_until(fresh_token, [&] { return Stale(); }));
  provider.reset();
  EXPECT_EQ(AsAnn(fresh.Sign(Timed(ann, 60))), "OK") << "a token that the service has not seen";
  provider = ServeKeys(folder, port);
  ASSERT_TRUE(calling_until(fresh_token, [&] { return Occurrences(provider->Output(), "GET") > 0; }));
  Must(WriteFile(folder / "jwks", JwksOf({fresh.Jwk()})));
  ASSERT_TRUE(calling_until(fresh_token, [&] { return !Stale(); }));
  EXPECT_EQ(Occurrences(service->Output(), "cannot renew"), 1);

  provider.reset();
  ASSERT_TRUE(calling_until(fresh_token, [&] { return Stale(); }));
  EXPECT_EQ(AsAnn(fresh.Sign(Timed(ann, 61))), "OK");
  EXPECT_EQ(Occurrences(service->Output(), "hush"), 0);
}

TEST_F(Logins, AKeyThatSignsAsSoonAsItIsPublishedIsWaitedForOnEveryTransport) {
  const SigningKey old("old", "ES256"), fresh("fresh", "ES256");
  Must(WriteFile(folder / "jwks", JwksOf({old.Jwk()})));
  const auto provider = ServeKeys(folder, port);
  Serve({jwks, "--player-issuer=login", "--player-audience=lair"});
  const std::string token = fresh.Sign(ann), unknown = fresh.Sign(ann, {{"kid", "unknown"}});
  EXPECT_EQ(AsAnn(fresh.Sign(ann, {{"kid", "old"}})), kRefused);
  EXPECT_EQ(AsAnn(fresh.Sign(Timed({{"sub", "ann"}, {"iss", "stranger"}}))), kRefused);
  Must(WriteFile(folder / "jwks", JwksOf({old.Jwk(), fresh.Jwk()})));
  const absl::Time start = SteadyNow();
  EXPECT_EQ(AsAnn(token), "OK");

  // That fetch was an early one, so all of these wait for the same next one.
  const SigningKey third("third", "ES256");
  Must(WriteFile(folder / "jwks", JwksOf({fresh.Jwk(), third.Jwk()})));
  const std::string method = "lairkeep.inventory.v1.InventoryService.ListInventories";
  SocketCaller renewing(http, token);
  renewing.Begin(1, "WatchOwner", R"({"realm": "eu"})");
  renewing.HearOf("WATCH_KIND_SNAPSHOT");
  renewing.SayCredential(third.Sign(ann));
  renewing.Begin(2, "ListInventories", R"({"realm": "eu"})");
  {
    std::vector<std::jthread> callers;
    for (const std::string& credential : {third.Sign(ann), unknown}) {
      const char* verdict = credential == unknown ? kCallAgain : "OK";
      callers.emplace_back([=, this] { EXPECT_EQ(AsAnn(credential), verdict); });
      for (const Carrier carrier : {Carrier::kJson, Carrier::kBinary})
        callers.emplace_back([=, this] {
          EXPECT_EQ(Verdict(CallOver(carrier, http, credential, method, "realm: 'eu'")), verdict);
        });
    }
    SocketCaller forger(http, unknown);
    EXPECT_EQ(forger.HearEnd(), absl::StrCat("0 ", kCallAgain));
  }
  EXPECT_EQ(renewing.HearEnd(), "2 OK");
  const size_t fetches = Occurrences(provider->Output(), "GET");
  EXPECT_LE(fetches, 2 + (SteadyNow() - start) / auth::kJwksRetry);
}

TEST_F(Logins, AReplicaStartsWhileTheAddressIsDown) {
  const SigningKey key("one", "ES256");
  Must(WriteFile(folder / "jwks", JwksOf({key.Jwk()})));
  Serve({jwks, "--player-issuer=login", "--player-audience=lair", "--player-jwks-refresh=1s"});
  const std::string token = key.Sign(Timed(ann, 3600, 600));
  EXPECT_EQ(AsAnn(kServerKey), "OK");
  EXPECT_EQ(AsAnn(token), kCallAgain);
  EXPECT_TRUE(Eventually([&] { return Stale(); }));
  const auto provider = ServeKeys(folder, port);
  EXPECT_TRUE(Eventually([&] { return !Stale(); }));
  EXPECT_EQ(AsAnn(token), "OK");
}

}  // namespace
}  // namespace lairkeep::test
