#include "inventory/store/terms.h"

#include <openssl/evp.h>
#include <array>

namespace lairkeep::inventory {

std::string Locator(absl::string_view name) {
  // Finding the algorithm takes longer than the hash does.
  static const EVP_MD* const sha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  std::array<unsigned char, EVP_MAX_MD_SIZE> hash{};
  EVP_Digest(name.data(), name.size(), hash.data(), nullptr, sha256, nullptr);
  return {hash.begin(), hash.begin() + kLocatorBytes};
}

}  // namespace lairkeep::inventory
