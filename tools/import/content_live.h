// The items, the economy and the bosses that the services have now.
#pragma once

#include <map>
#include <ostream>
#include <string>

#include "absl/status/status.h"
#include "common/channel/endpoint.h"
#include "inventory/rules/catalog.h"

namespace lairkeep::content {

struct LiveText {
  // 0 if there is none.
  int64_t version = 0;
  std::string text;
};

struct LiveContent {
  inventory::Catalog catalog;
  LiveText economy;
  std::map<std::string, LiveText> bosses;
};

// It is an error if the catalogue changes between two of its pages. Progress goes to `notes`.
absl::Status FetchItemsAndEconomy(const Endpoint& service, LiveContent& live, std::ostream& notes);

absl::Status FetchBosses(const Endpoint& service, LiveContent& live);

}  // namespace lairkeep::content
