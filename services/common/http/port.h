#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/strip.h"
#include "common/dispatch/dispatcher.h"
#include "common/http/console.h"
#include "common/http/http_server.h"
#include "common/http/memory_budget.h"
#include "common/http/sites.h"

namespace lairkeep::http {

// What all the connections to one port share. Any thread.
struct Port {
  struct Target {
    const Api* api;
    Dispatcher::Route* route;
  };

  Port(HttpOptions its_options, SharedOptions its_shared, Sites its_sites, ConsoleFiles its_console,
       std::vector<Api> its_apis)
      : options(std::move(its_options)),
        shared(std::move(its_shared)),
        sites(std::move(its_sites)),
        console(std::move(its_console)),
        apis(std::move(its_apis)),
        budget(options.max_bytes) {
    for (const Api& api : apis) {
      for (Dispatcher::Route& route : api.dispatcher->routes())
        targets[route.method.path().substr(1)] = {&api, &route};
    }
  }

  // "lairkeep.inventory.v1.InventoryService/GetInventory", with or without a slash before it. Null if there
  // is none.
  const Target* Find(absl::string_view name) const {
    const auto found = targets.find(absl::StripPrefix(name, "/"));
    return found == targets.end() ? nullptr : &found->second;
  }

  const HttpOptions options;
  const SharedOptions shared;
  const Sites sites;
  const ConsoleFiles console;
  const std::vector<Api> apis;
  absl::flat_hash_map<std::string, Target> targets;
  MemoryBudget budget;
  std::atomic<size_t> connections = 0;
};

}  // namespace lairkeep::http
