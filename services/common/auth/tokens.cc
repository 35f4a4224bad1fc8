// cpp-jwt signs and verifies. Its decode() is not used, because it lets the token choose the algorithm, and
// compares an HMAC in a time that depends on the bytes.
#include "common/auth/tokens.h"

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/obj_mac.h>

#include <algorithm>
#include <cassert>
#include <jwt/algorithm.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "common/auth/errors.h"
#include "common/auth/limits.h"
#include "common/base/status.h"

namespace lairkeep::auth {
namespace {

// Empty if it is not base64.
std::string Decoded(const std::string& part) {
  std::string bytes;
  return absl::WebSafeBase64Unescape(part, &bytes) ? bytes : "";
}

std::string HmacOf(const std::string& secret, const std::string& signed_part) {
  return absl::WebSafeBase64Escape(jwt::HMACSign<jwt::algo::HS256>::sign(secret, signed_part).first);
}

template <typename Algorithm>
bool SignedByAny(const std::vector<std::string>& keys, const std::string& signed_part,
                 const std::string& signature) {
  const bool found = std::ranges::any_of(keys, [&](const std::string& key) {
    return jwt::PEMSign<Algorithm>::verify(key, signed_part, signature).first;
  });
  // Otherwise TLS would take a failure here for its own.
  ERR_clear_error();
  return found;
}

// Gives the algorithm of the key that made the signature.
absl::StatusOr<std::string> CheckSignature(const std::string& signed_part, const std::string& signature,
                                           const TokenKeys& keys) {
  for (const std::string& secret : keys.secrets) {
    const std::string right = HmacOf(secret, signed_part);
    if (!right.empty() && right.size() == signature.size() &&
        CRYPTO_memcmp(right.data(), signature.data(), right.size()) == 0) {
      return "HS256";
    }
  }
  // An ES256 signature has 64 bytes, and an RS256 one as many as its key.
  const std::string bytes = Decoded(signature);
  const size_t size = bytes.size();
  const std::string canonical = absl::WebSafeBase64Escape(bytes);
  if (size == 64 && SignedByAny<jwt::algo::ES256>(keys.ec_keys, signed_part, canonical)) return "ES256";
  if (size * 8 >= kMinRsaBits && SignedByAny<jwt::algo::RS256>(keys.rsa_keys, signed_part, canonical))
    return "RS256";
  return InvalidCredential(
      "the token is not signed with HS256, RS256 or ES256 by a key that this service has");
}

// Other curves have 256 bits too.
bool IsP256(const EVP_PKEY& key) {
  char curve[64] = "";
  return EVP_PKEY_get_id(&key) == EVP_PKEY_EC &&
         EVP_PKEY_get_group_name(&key, curve, sizeof curve, nullptr) == 1 &&
         absl::string_view(curve) == SN_X9_62_prime256v1;
}

absl::Status AddPublicKey(std::string pem, TokenKeys& keys) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> input(BIO_new_mem_buf(pem.c_str(), -1), BIO_free);
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      PEM_read_bio_PUBKEY(input.get(), nullptr, nullptr, nullptr), EVP_PKEY_free);
  ERR_clear_error();
  if (key == nullptr) return absl::InvalidArgumentError("it is damaged");
  const int bits = EVP_PKEY_get_bits(key.get());
  if (EVP_PKEY_get_id(key.get()) == EVP_PKEY_RSA && bits >= kMinRsaBits) {
    keys.rsa_keys.push_back(std::move(pem));
  } else if (IsP256(*key)) {
    keys.ec_keys.push_back(std::move(pem));
  } else {
    return absl::InvalidArgumentError(
        absl::StrCat("it must be RSA of at least ", kMinRsaBits, " bits, or P-256"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status AddPublicKeys(absl::string_view pem, TokenKeys& keys) {
  constexpr absl::string_view kBegin = "-----BEGIN ";
  const std::vector<absl::string_view> blocks = absl::StrSplit(pem, kBegin);
  if (blocks.size() < 2 || blocks.size() > kMaxKeys + 1)
    return absl::InvalidArgumentError(absl::StrCat("it must hold 1 to ", kMaxKeys, " public keys in PEM"));
  for (size_t i = 1; i < blocks.size(); ++i) {
    const absl::Status status =
        absl::StartsWith(blocks[i], "PUBLIC KEY-----")
            ? AddPublicKey(absl::StrCat(kBegin, blocks[i], "\n"), keys)
            : absl::InvalidArgumentError("it is not a PUBLIC KEY; `openssl pkey -pubout` makes one");
    LK_RETURN_IF_ERROR(Locate(status, absl::StrCat("key ", i)));
  }
  return absl::OkStatus();
}

absl::StatusOr<Caller> VerifyToken(absl::string_view token, const TokenKeys& keys, absl::Time now) {
  const std::vector<std::string> parts = absl::StrSplit(token, '.');
  if (parts.size() != 3) return InvalidCredential("it is neither a key of this service nor a token");
  LK_ASSIGN_OR_RETURN(const std::string algorithm, CheckSignature(parts[0] + "." + parts[1], parts[2], keys));
  LK_RETURN_IF_ERROR(CheckTokenHeader(Decoded(parts[0]), algorithm));
  return ReadClaims(Decoded(parts[1]), keys.claims, now);
}

absl::StatusOr<std::string> MintToken(const Caller& player, const std::string& secret,
                                      const ExpectedClaims& expected) {
  LK_ASSIGN_OR_RETURN(const std::string claims, WriteClaims(player, expected));
  const std::string signed_part = absl::StrCat(absl::WebSafeBase64Escape(R"({"alg":"HS256","typ":"JWT"})"),
                                               ".", absl::WebSafeBase64Escape(claims));
  return signed_part + "." + HmacOf(secret, signed_part);
}

}  // namespace lairkeep::auth
