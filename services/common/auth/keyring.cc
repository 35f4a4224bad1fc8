#include "common/auth/keyring.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "common/auth/errors.h"
#include "common/auth/jwks.h"
#include "common/auth/limits.h"
#include "common/base/status.h"

namespace lairkeep::auth {
namespace {

absl::StatusOr<std::vector<std::string>> ReadList(const Secret& secret, absl::string_view separators,
                                                  size_t min_bytes) {
  LK_ASSIGN_OR_RETURN(const std::string text, secret.Read());
  std::vector<std::string> entries =
      absl::StrSplit(text, absl::ByAnyChar(separators), absl::SkipWhitespace());
  if (entries.size() > kMaxKeys || entries.empty() != text.empty())
    return absl::InvalidArgumentError(absl::StrCat(secret.flag, " must hold 1 to ", kMaxKeys, " entries"));
  for (size_t i = 0; i < entries.size(); ++i) {
    absl::StripAsciiWhitespace(&entries[i]);
    if (entries[i].size() >= min_bytes && entries[i].size() <= kMaxCredentialBytes) continue;
    return absl::InvalidArgumentError(absl::StrCat(secret.flag, ": entry ", i + 1, " must have ", min_bytes,
                                                   " to ", kMaxCredentialBytes,
                                                   " bytes; `openssl rand -hex 32` makes one"));
  }
  return entries;
}

bool IsKeyName(absl::string_view name) {
  return !name.empty() && name.size() <= kMaxKeyNameBytes && std::ranges::all_of(name, [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains(".-_@", c);
  });
}

// An entry is "KEY" or "NAME = KEY". Any other with spaces is refused, not split: it may be a remark, whose
// words must not become keys. A key may itself hold "=", so only a space tells that there is a name.
absl::StatusOr<Key> ParseKey(absl::string_view entry) {
  Key key;
  if (!std::ranges::all_of(entry, absl::ascii_isgraph) && absl::StrContains(entry, '=')) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(entry, absl::MaxSplits('=', 1));
    key.name = std::string(absl::StripAsciiWhitespace(parts.first));
    entry = absl::StripAsciiWhitespace(parts.second);
    if (!IsKeyName(key.name))
      return absl::InvalidArgumentError(absl::StrCat("in \"NAME = KEY\", a name must have 1 to ",
                                                     kMaxKeyNameBytes, " letters, digits or . - _ @"));
    if (entry.size() < kMinKeyBytes)
      return absl::InvalidArgumentError(
          absl::StrCat("in \"NAME = KEY\", a key must have at least ", kMinKeyBytes, " bytes"));
  }
  if (!std::ranges::all_of(entry, absl::ascii_isgraph))
    return absl::InvalidArgumentError(
        "a key must be printable ASCII without spaces; to name one, write \"NAME = KEY\"");
  key.secret = std::string(entry);
  return key;
}

absl::Status AddKeys(const Secret& secret, Role role, Scope scope, std::vector<Key>& keys) {
  LK_ASSIGN_OR_RETURN(const std::vector<std::string> entries, ReadList(secret, ",\r\n", kMinKeyBytes));
  for (const std::string& entry : entries) {
    absl::StatusOr<Key> key = ParseKey(entry);
    if (!key.ok()) return absl::InvalidArgumentError(absl::StrCat(secret.flag, ": ", key.status().message()));
    // It would have the other's rights, and not those that it was meant to have.
    if (scope != Scope::kWhole && std::ranges::count(keys, key->secret, &Key::secret) > 0)
      return absl::InvalidArgumentError(secret.flag +
                                        ": one of its keys is listed twice, or is also of another kind");
    keys.push_back({std::move(key->secret), role, scope, std::move(key->name)});
  }
  return absl::OkStatus();
}

// Its time tells nothing of a key but the length.
bool Matches(const Key& key, absl::string_view credential) {
  return key.secret.size() == credential.size() &&
         CRYPTO_memcmp(key.secret.data(), credential.data(), credential.size()) == 0;
}

using PublicKeys = absl::StatusOr<std::vector<PublicKey>>;

PublicKeys ReadPublicKeys(const std::string& file, PublicKeys (*parse)(absl::string_view)) {
  if (file.empty()) return std::vector<PublicKey>();
  LK_ASSIGN_OR_RETURN(const std::string text, Secret{.file = file}.Read());
  PublicKeys keys = parse(text);
  return keys.ok() ? std::move(keys) : Locate(keys.status(), file);
}

absl::Status CheckPlayerFlags(const KeySources& sources) {
  const ExpectedClaims& claims = sources.player_claims;
  const JwksSource& jwks = sources.player_jwks;
  LK_RETURN_IF_ERROR(claims.Check());
  if ((jwks.given() || !sources.player_public_keys_file.empty()) &&
      (claims.issuer.empty() || claims.audience.empty())) {
    return absl::InvalidArgumentError(absl::StrCat(
        jwks.given() ? "--player-jwks" : "--player-public-keys-file",
        " needs --player-issuer and --player-audience, since a login provider may sign other games' tokens "
        "with the same key"));
  }
  return jwks.is_address() ? Locate(jwks.CheckAddress(), "--player-jwks") : absl::OkStatus();
}

}  // namespace

absl::StatusOr<Keys> Keys::Read(const KeySources& sources) {
  Keys keys{.players = {.claims = sources.player_claims}};
  LK_RETURN_IF_ERROR(AddKeys(sources.admin_keys, Role::kAdmin, Scope::kWhole, keys.keys));
  LK_RETURN_IF_ERROR(AddKeys(sources.server_keys, Role::kServer, Scope::kWhole, keys.keys));
  LK_RETURN_IF_ERROR(AddKeys(sources.support_keys, Role::kServer, Scope::kSupport, keys.keys));
  LK_RETURN_IF_ERROR(AddKeys(sources.read_only_keys, Role::kServer, Scope::kReadOnly, keys.keys));
  if (!sources.own_key.empty()) keys.keys.push_back({sources.own_key});
  LK_ASSIGN_OR_RETURN(keys.players.secrets, ReadList(sources.player_secrets, "\r\n", kMinPlayerSecretBytes));
  for (const std::string& secret : keys.players.secrets) {
    // Its lines are public, and anyone could sign with them.
    if (absl::StartsWith(secret, "-----"))
      return absl::InvalidArgumentError("--player-secret holds PEM; that is for --player-public-keys-file");
  }
  LK_RETURN_IF_ERROR(CheckPlayerFlags(sources));
  LK_ASSIGN_OR_RETURN(keys.players.pem_keys, ReadPublicKeys(sources.player_public_keys_file, ParsePemKeys));
  if (sources.player_jwks.is_address()) return keys;
  LK_ASSIGN_OR_RETURN(keys.players.jwks, ReadPublicKeys(sources.player_jwks.location, ParseJwks));
  return keys;
}

absl::StatusOr<absl::string_view> CredentialIn(absl::string_view authorization) {
  constexpr absl::string_view kScheme = "Bearer ";
  if (authorization.empty()) return CredentialMissing();
  if (!absl::StartsWithIgnoreCase(authorization, kScheme))
    return InvalidCredential("the authorization header must start with \"Bearer \"");
  const absl::string_view credential = authorization.substr(kScheme.size());
  if (credential.size() > kMaxCredentialBytes)
    return InvalidCredential(absl::StrCat("it is longer than the limit of ", kMaxCredentialBytes, " bytes"));
  return credential;
}

absl::StatusOr<Caller> Keyring::Identify(absl::string_view authorization, absl::Time now) const {
  LK_ASSIGN_OR_RETURN(const absl::string_view credential, CredentialIn(authorization));
  for (const Key& key : keys_.keys) {
    if (Matches(key, credential)) return Caller{.role = key.role, .scope = key.scope, .key_name = key.name};
  }
  LK_ASSIGN_OR_RETURN(Caller player, PlayerOf(credential, now));
  if (now >= player.expires) return TokenExpired(player.expires);
  return player;
}

absl::StatusOr<Caller> Keyring::PlayerOf(absl::string_view token, absl::Time now) const {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  {
    MutexLock lock(mutex_);
    if (const auto found = verified_.find(digest); found != verified_.end()) return found->second;
  }
  LK_ASSIGN_OR_RETURN(Caller player, VerifyToken(token, keys_.players, now));
  MutexLock lock(mutex_);
  // A part at a time, so that the players in play are not all verified again at once.
  if (verified_.size() >= kMaxActivePlayers) {
    absl::erase_if(verified_, [&](const auto& entry) {
      return entry.second.expires <= now || (entry.first[0] ^ digest[0]) % 16 == 0;
    });
  }
  verified_.emplace(std::move(digest), player);
  return player;
}

}  // namespace lairkeep::auth
