#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lairkeep::http {

struct HttpOptions {
  // HOST:PORT; empty for no HTTP.
  std::string listen;
  // The sites whose pages may call: "https://game.example.com", or "*".
  std::vector<std::string> origins;
  // The names that a service with no keys answers to, besides localhost.
  std::vector<std::string> hosts;
  // Where the console finds Combat's HTTP port, if not at its own address: "https://combat.example.com".
  std::string console_combat_url;
  size_t max_connections = 20'000;
  // For the requests and replies that are on their way.
  size_t max_bytes = 256 << 20;
};

}  // namespace lairkeep::http
