#include "common/auth/keyring.h"

#include <gmock/gmock.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "common/api/methods.h"
#include "common/auth/limits.h"
#include "tests/common/auth/signing_key.h"

namespace lairkeep::auth {
namespace {

using test::Must;
using test::OpenSsl;
using test::RawSignature;
using test::TextOf;
using test::Verdict;
using testing::HasSubstr;

constexpr char kSecret[] = "a secret, of exactly 32 bytes...";
constexpr char kAnn[] = R"({"sub":"ann","realm":"eu","exp":2000})";
constexpr char kAnnByLogin[] = R"({"sub":"ann","realm":"eu","exp":2000,"iss":"login","aud":"lair"})";
constexpr char kInvalid[] = "UNAUTHENTICATED INVALID_CREDENTIAL";

class Tokens : public testing::Test {
 protected:
  // `how` is what `openssl dgst` needs to sign.
  std::string Sign(const std::string& algorithm, const std::string& claims, std::vector<std::string> how,
                   const std::string& more_header = "") {
    const std::string body = absl::WebSafeBase64Escape(R"({"alg":")" + algorithm + "\"" + more_header + "}") +
                             "." + absl::WebSafeBase64Escape(claims);
    Must(WriteFile(folder / "body", body));
    how.insert(how.begin(), {"dgst", "-sha256", "-binary", "-out", folder / "signature"});
    how.push_back(folder / "body");
    OpenSsl(how);
    const std::string signature = TextOf(folder / "signature");
    return body + "." + absl::WebSafeBase64Escape(algorithm == "ES256" ? RawSignature(signature) : signature);
  }
  std::string Signed(const std::string& claims) { return Sign("HS256", claims, {"-hmac", kSecret}); }

  // Makes the private key `name`, and gives its public key.
  std::string NewKey(const std::string& name, const std::string& algorithm, const std::string& option) {
    OpenSsl({"genpkey", "-algorithm", algorithm, "-pkeyopt", option, "-out", folder / name});
    OpenSsl({"pkey", "-in", folder / name, "-pubout", "-out", folder / "public"});
    return TextOf(folder / "public");
  }

  absl::Status UsePublicKeys(const std::string& pem) {
    sources.player_claims = {.issuer = "login", .audience = "lair"};
    sources.player_public_keys_file = folder / "keys.pem";
    Must(WriteFile(sources.player_public_keys_file, pem));
    return Keys::Read(sources).status();
  }

  // The caller's name and realm, or the verdict.
  std::string Who(const std::string& credential, int64_t now = 1000) {
    const auto caller =
        Keyring(Must(Keys::Read(sources))).Identify("Bearer " + credential, absl::FromUnixSeconds(now));
    return caller.ok() ? caller->Name() + "@" + caller->realm : Verdict(caller);
  }

  const test::Scratch folder;
  KeySources sources{.player_secrets = {"--player-secret", std::string(32, 'x') + "\n" + kSecret}};
};

TEST_F(Tokens, OneIsValidUntilItsExpiryEvenOnceRemembered) {
  const Keyring keyring(Must(Keys::Read(sources)));
  const std::string header = "bearer " + Signed(kAnn);
  EXPECT_EQ(Must(keyring.Identify(header, absl::FromUnixSeconds(1999))).player_id, "ann");
  EXPECT_EQ(Verdict(keyring.Identify(header, absl::FromUnixSeconds(2000))), "UNAUTHENTICATED TOKEN_EXPIRED");
}

TEST_F(Tokens, RsaAndEcKeysEachVerifyTheirOwn) {
  const std::string rsa = NewKey("rsa", "RSA", "rsa_keygen_bits:2048");
  Must(UsePublicKeys(rsa + NewKey("ec", "EC", "ec_paramgen_curve:P-256")));
  NewKey("other", "EC", "ec_paramgen_curve:P-256");
  EXPECT_EQ(Who(Sign("RS256", kAnnByLogin, {"-sign", folder / "rsa"})), "player:ann@eu");
  EXPECT_EQ(Who(Sign("ES256", kAnnByLogin, {"-sign", folder / "ec"})), "player:ann@eu");
  EXPECT_EQ(Who(Sign("ES256", kAnnByLogin, {"-sign", folder / "other"})), kInvalid);
  EXPECT_EQ(Who(Sign("HS256", kAnnByLogin, {"-hmac", rsa})), kInvalid) << "a public key is no secret";
}

TEST_F(Tokens, UnfitPublicKeysAreRefusedWithTheCause) {
  EXPECT_THAT(UsePublicKeys(NewKey("weak", "RSA", "rsa_keygen_bits:2047")).ToString(),
              HasSubstr("key 1: it must be RSA of at least 2048"));
  EXPECT_THAT(UsePublicKeys(NewKey("large", "EC", "ec_paramgen_curve:P-384")).ToString(), HasSubstr("P-256"));
  EXPECT_THAT(UsePublicKeys(TextOf(folder / "large")).ToString(), HasSubstr("not a PUBLIC KEY"));
  EXPECT_THAT(UsePublicKeys("{\"keys\":[]}").ToString(), HasSubstr("in PEM"));
}

TEST_F(Tokens, NoChangedOrUnsignedOneIsTaken) {
  const std::string token = Signed(kAnn);
  const std::string body = token.substr(0, token.rfind('.'));
  const std::string unsigned_body =
      absl::WebSafeBase64Escape(R"({"alg":"none"})") + body.substr(body.find('.'));
  for (const std::string& bad :
       {body, body + ".", token + ".", token + "A", unsigned_body + ".", std::string("..")})
    EXPECT_EQ(Who(bad), kInvalid) << bad;
  for (size_t i = 0; i < token.size(); ++i) {
    std::string changed = token;
    changed[i] = changed[i] == 'A' ? 'B' : 'A';
    EXPECT_EQ(Who(changed), kInvalid) << i;
  }
}

TEST_F(Tokens, EveryClaimIsChecked) {
  for (const char* claims :
       {R"({"realm":"eu","exp":2000})", R"({"sub":"","realm":"eu","exp":2000})",
        R"({"sub":7,"realm":"eu","exp":2000})", R"({"sub":"a\nb","realm":"eu","exp":2000})",
        R"({"sub":"boss","realm":"eu","exp":2000})", R"({"sub":"boss/imp-1","realm":"eu","exp":2000})",
        R"({"sub":"ann","exp":2000})", R"({"sub":"ann","realm":"eu"})",
        R"({"sub":"ann","realm":"eu","exp":"2000"})", R"({"sub":"ann","realm":"eu","exp":1800000000000})",
        R"({"sub":"ann","realm":"eu","exp":2000,"nbf":1061})", "[]", "{"}) {
    EXPECT_EQ(Who(Signed(claims)), kInvalid) << claims;
  }
  EXPECT_EQ(Who(Signed(R"({"sub":"bossy","realm":"eu","exp":2000.5,"nbf":1060})")), "player:bossy@eu");
  sources.player_claims.audience = "lair";
  EXPECT_EQ(Who(Signed(kAnn)), kInvalid);
  EXPECT_EQ(Who(Signed(R"({"sub":"ann","realm":"eu","exp":2000,"aud":["shop","lair"]})")), "player:ann@eu");
  EXPECT_EQ(Who(Must(MintToken({.player_id = "é\"", .realm = "eu", .expires = absl::FromUnixSeconds(1001)},
                               kSecret, sources.player_claims))),
            "player:é\"@eu");
}

TEST_F(Tokens, F_L1_OneForAnotherServiceOrFromAnotherIssuerIsRefused) {
  const auto with = [&](const std::string& more) {
    return Who(Signed(R"({"sub":"ann","realm":"eu","exp":2000,)" + more + "}"));
  };
  EXPECT_EQ(with(R"("aud":"shop","iss":"stranger")"), kInvalid);
  EXPECT_EQ(with(R"("aud":[])"), kInvalid);
  sources.player_claims = {.issuer = "login", .audience = "lair"};
  EXPECT_EQ(with(R"("aud":"lair","iss":"login")"), "player:ann@eu");
  for (const char* more : {R"("aud":"shop","iss":"login")", R"("aud":"lair","iss":"stranger")",
                           R"("aud":"lair","iss":["login"])", R"("aud":"lair")", R"("iss":"login")"}) {
    EXPECT_EQ(with(more), kInvalid) << more;
  }
}

TEST_F(Tokens, F_L1_ALifetimeHasACap) {
  const auto with = [&](const std::string& times) {
    return Who(Signed(R"({"sub":"ann","realm":"eu",)" + times + "}"));
  };
  EXPECT_EQ(with(R"("exp":253402300799)"), kInvalid);
  EXPECT_EQ(with(R"("exp":87460)"), "player:ann@eu") << "a day, from a clock that is a minute ahead";
  EXPECT_EQ(with(R"("exp":87461)"), kInvalid);
  EXPECT_EQ(with(R"("iat":100,"exp":86500)"), "player:ann@eu");
  EXPECT_EQ(with(R"("iat":100,"exp":86501)"), kInvalid);
  EXPECT_EQ(with(R"("iat":900000,"exp":900001)"), kInvalid);
  sources.player_claims.max_lifetime = absl::Hours(48);
  EXPECT_EQ(with(R"("exp":87461)"), "player:ann@eu");
}

TEST_F(Tokens, F_L1_TheHeaderIsChecked) {
  const auto with = [&](const std::string& algorithm, const std::string& more) {
    return Who(Sign(algorithm, kAnn, {"-hmac", kSecret}, more));
  };
  EXPECT_EQ(with("HS256", R"(,"typ":"at+JWT","kid":"7")"), "player:ann@eu");
  EXPECT_EQ(with("HS256", R"(,"crit":["bound"],"bound":1)"), kInvalid);
  EXPECT_EQ(with("HS256", R"(,"typ":"logout+jwt")"), kInvalid);
  EXPECT_EQ(with("HS256", ","), kInvalid);
  EXPECT_EQ(with("none", ""), kInvalid);
}

TEST_F(Tokens, F_L1_APublicKeyIsOnP256AndNeedsAnIssuerAndAnAudience) {
  for (const std::string curve : {"secp256k1", "brainpoolP256r1"})
    EXPECT_THAT(UsePublicKeys(NewKey("ec", "EC", "ec_paramgen_curve:" + curve)).ToString(),
                HasSubstr("P-256"));
  Must(UsePublicKeys(NewKey("ec", "EC", "ec_paramgen_curve:P-256")));
  for (const ExpectedClaims& half : {ExpectedClaims{.issuer = "login"}, ExpectedClaims{.audience = "lair"}}) {
    sources.player_claims = half;
    EXPECT_THAT(Keys::Read(sources).status().ToString(),
                HasSubstr("needs --player-issuer and --player-audience"));
  }
}

TEST_F(Tokens, KeysAreReadAsPeopleSaveThem) {
  sources.server_keys.file = folder / "keys";
  Must(WriteFile(sources.server_keys.file,
                 "\xEF\xBB\xBF"
                 "0123456789abcdef, second-key-second\r\n\r\nthird-key-third-key,\r\n"));
  for (const char* key : {"0123456789abcdef", "second-key-second", "third-key-third-key"})
    EXPECT_EQ(Who(key), "server@");
  for (const char* key : {"0123456789abcde", "0123456789abcdef0", ""}) EXPECT_EQ(Who(key), kInvalid);
}

TEST_F(Tokens, AKeyMayHaveANameAndHasOneScope) {
  sources.server_keys.value = "a=base64-key-of-old==";
  sources.support_keys.value = "maria@studio = support-key-of-maria==\r\nbo\t=support-key-of-bo";
  const auto name_of = [&](const std::string& key) {
    const auto caller = Keyring(Must(Keys::Read(sources))).Identify("Bearer " + key, absl::Now());
    return caller.ok() ? absl::StrCat(caller->key_name, caller->scope == Scope::kSupport ? " support" : "")
                       : Verdict(caller);
  };
  EXPECT_EQ(name_of("a=base64-key-of-old=="), "");
  EXPECT_EQ(name_of("support-key-of-maria=="), "maria@studio support");
  EXPECT_EQ(name_of("support-key-of-bo"), "bo support");
  const auto error = [&](const std::string& keys) {
    sources.read_only_keys.value = keys;
    return Keys::Read(sources).status().ToString();
  };
  EXPECT_THAT(error("a-rather-long-name = short"), HasSubstr("at least 16 bytes"));
  EXPECT_THAT(error("# old = a-key-that-was-commented-out"), HasSubstr("a name must have"));
  EXPECT_THAT(error("again = support-key-of-bo"), HasSubstr("also of another kind"));
}

TEST_F(Tokens, KeysAreHeldToTheirLimits) {
  const auto error = [](const std::string& keys, const std::string& secret = "") {
    return Keys::Read({.admin_keys = {"--admin-keys", keys}, .player_secrets = {"--player-secret", secret}})
        .status()
        .ToString();
  };
  const std::string key(kMinKeyBytes, 'k'), longest(kMaxCredentialBytes, 'k');
  const std::string most = absl::StrJoin(std::vector(kMaxKeys, key), ",");
  EXPECT_EQ(error(most, kSecret), "OK");
  EXPECT_THAT(error(most + "," + key), HasSubstr("1 to 64"));
  EXPECT_THAT(error(key.substr(1)),
              testing::AllOf(HasSubstr("16 to 4096 bytes"), testing::Not(HasSubstr("kkk"))));
  EXPECT_THAT(error(longest + "k"), HasSubstr("16 to 4096 bytes"));
  EXPECT_THAT(error(key, kSecret + 1), HasSubstr("32 to 4096 bytes"));
  EXPECT_THAT(error("# the keys of last season\n" + key), HasSubstr("without spaces"));
  EXPECT_THAT(error(","), HasSubstr("1 to 64"));
  EXPECT_THAT(error(" "), HasSubstr("is empty"));
  sources.server_keys.value = longest;
  EXPECT_EQ(Who(longest), "server@");
  EXPECT_EQ(Who(Signed(R"({"sub":"ann","realm":"eu","exp":2000,"x":")" + longest + "\"}")), kInvalid);
}

TEST(Rules, AMethodWithoutOneIsDenied) {
  EXPECT_EQ(api::RuleOf("lairkeep.combat.v1.PutBossRequest").value().least_role, Role::kAdmin);
  EXPECT_FALSE(api::RuleOf("lairkeep.combat.v1.PutItemsRequest").has_value());
}

}  // namespace
}  // namespace lairkeep::auth
