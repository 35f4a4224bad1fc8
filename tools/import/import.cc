#include "tools/import/import.h"

#include "common/base/files.h"
#include "common/base/paging.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/channel/channel.h"
#include "inventory/rules/limits.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tools/import/import_plan.h"

namespace lairkeep::inventory {
namespace {

using Stub = v1::InventoryService::Stub;

constexpr size_t kProgressStep = 10'000;
constexpr size_t kLinesShown = 100;

absl::StatusOr<ItemFile> ReadImport(const Import& import, const std::string& bytes,
                                    std::function<bool(absl::string_view)> is_property, std::ostream& notes) {
  ItemFileOptions options = import.file;
  options.columns.is_property = std::move(is_property);
  options.progress = [&notes](size_t items) {
    if (items % kProgressStep == 0) notes << "read " << items << " rows\n";
  };
  absl::StatusOr<ItemFile> file = ReadItemFile(bytes, options);
  return file.ok() ? std::move(file) : Locate(file.status(), import.path);
}

}  // namespace

absl::StatusOr<Catalog> FetchCatalog(Stub& stub, std::ostream& notes) {
  Catalog catalog;
  v1::ListItemsRequest request;
  request.set_page_size(kMaxPageSize);
  do {
    LK_ASSIGN_OR_RETURN(v1::ListItemsResponse page, Call(stub, &Stub::ListItems, request));
    if (request.page_token().empty()) catalog.set_version(page.version());
    for (v1::Item& item : *page.mutable_items()) {
      catalog.Put(std::move(item));
      const size_t count = catalog.items_by_key().size();
      if (count % kProgressStep == 0) notes << "fetched " << count << " items to compare with\n";
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return catalog;
}

void PrintSome(const std::vector<std::string>& lines, absl::string_view prefix, bool all, std::ostream& out) {
  const size_t shown = all ? lines.size() : std::min(lines.size(), kLinesShown);
  for (size_t i = 0; i < shown; ++i) out << prefix << lines[i] << '\n';
  if (shown < lines.size())
    out << prefix << "and " << lines.size() - shown << " more; --verbose lists them\n";
}

std::function<bool(absl::string_view)> IsPropertyOf(const Catalog& catalog) {
  absl::flat_hash_set<std::string> properties;
  for (const auto& [key, item] : catalog.items_by_key()) {
    for (const auto& property : item->properties()) properties.insert(PropertyKey(property.first));
  }
  return [properties](absl::string_view heading) { return properties.contains(PropertyKey(heading)); };
}

absl::Status ImportItems(const Import& import, std::ostream& out, std::ostream& notes) {
  LK_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(import.path, kMaxItemFileBytes));
  bool may_have_rules = false;
  LK_ASSIGN_OR_RETURN(
      ItemFile file,
      ReadImport(import, bytes, [&](absl::string_view) { return may_have_rules = true; }, notes));
  PrintSome(file.warnings, "warning: " + Printable(import.path) + ": ", import.verbose, notes);
  const size_t count = file.items.size();
  const auto stub = v1::InventoryService::NewStub(OpenChannel(import.service));
  LK_ASSIGN_OR_RETURN(const Catalog catalog, FetchCatalog(*stub, notes));
  if (may_have_rules) {
    LK_ASSIGN_OR_RETURN(file, ReadImport(import, bytes, IsPropertyOf(catalog), notes));
  }
  ImportPlan plan = PlanImport(catalog, std::move(file.items));

  v1::PutItemsRequest request;
  request.mutable_items()->Swap(&plan.items);
  request.set_expected_version(catalog.version());
  request.set_dry_run(import.dry_run);
  request.set_reason("import of " + Quoted(import.path.substr(import.path.rfind('/') + 1)));
  if (plan.lines.size() >= kProgressStep) notes << "sending " << plan.lines.size() << " items\n";
  LK_RETURN_IF_ERROR(Call(*stub, &Stub::PutItems, request, absl::Minutes(10)).status());

  PrintSome(plan.lines, "", import.verbose, out);
  out << (import.dry_run ? "would import " : "imported ") << count << (count == 1 ? " item: " : " items: ")
      << plan.added << " new, " << request.items_size() - plan.added << " changed, " << plan.unchanged
      << " unchanged\n";
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
