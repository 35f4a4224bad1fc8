#pragma once

#include <functional>
#include <string>

namespace lairkeep {

// The header that carries a credential.
inline constexpr char kAuthorization[] = "authorization";

inline std::string AsBearer(const std::string& credential) { return "Bearer " + credential; }

// Whether a gRPC address names this machine alone. It goes by the text, and looks no name up.
bool IsLoopbackAddress(const std::string& address);

// Where a service is, and how to be let in.
struct Endpoint {
  // Whether a credential would cross a network as plain text although `plaintext` is not set.
  bool WouldExposeCredential() const { return !tls && !plaintext && !IsLoopbackAddress(address); }

  // HOST:PORT. With "dns:" or "ipv4:" in front, calls go in turn to every address that it stands for.
  std::string address;
  // Gives a key or a player's token. It is asked at each call, from any thread, and must not block.
  std::function<std::string()> credential;
  bool tls = false;
  // The authorities to trust, in PEM; the system's if empty. The file is read again when it changes.
  std::string ca_file;
  // The name that the certificate must have, if not the address's host.
  std::string server_name;
  // Lets a credential go beyond loopback without TLS, for a network that you trust.
  bool plaintext = false;
};

}  // namespace lairkeep
