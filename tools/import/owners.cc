#include "tools/import/owners.h"

#include <cstdio>
#include <fstream>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/time/clock.h"
#include "common/base/files.h"
#include "common/base/paging.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/channel/channel.h"
#include "common/text/decode.h"
#include "google/protobuf/util/json_util.h"
#include "inventory/rules/limits.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"

namespace lairkeep::inventory {
namespace {

using OwnerStub = v1::InventoryService::Stub;

constexpr int64_t kOwnersPerNote = 10'000;
constexpr int64_t kMaxReportedLines = 100;
constexpr size_t kMaxLineBytes = 4 * kMaxOwnedBytes;
// Of one call. An inventory and each of its stacks count, so that a call fits in the service's queue.
constexpr int kMaxCallWeight = 4'000;
constexpr size_t kMaxCallBytes = 4 << 20;
constexpr int kImportAttempts = 8;

bool IsWorthRetrying(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status) || TokenOf(status) == "OVERLOADED";
}

class Importer {
 public:
  Importer(const OwnerFile& file, std::ostream& notes)
      : file_(file), notes_(notes), stub_(v1::InventoryService::NewStub(OpenChannel(file.service))) {}

  absl::Status Take(int64_t number, absl::string_view line) {
    if (absl::StripAsciiWhitespace(line).empty()) return absl::OkStatus();
    v1::OwnerRecord record;
    if (const auto parsed = google::protobuf::util::JsonStringToMessage(std::string(line), &record);
        !parsed.ok()) {
      // Its further lines draw the place with a caret.
      const std::string why(parsed.message());
      Refuse(number, absl::StrCat("it is not one owner as a JSON object: ",
                                  why.substr(0, std::min(why.find('\n'), kMaxReasonBytes))));
      return absl::OkStatus();
    }
    const size_t bytes = record.ByteSizeLong();
    if (bytes > kMaxOwnedBytes || record.inventories_size() > kMaxOwnedInventories) {
      Refuse(number, absl::StrCat("the owner has more than ", kMaxOwnedInventories,
                                  " inventories, or more than ", kMaxOwnedBytes, " bytes"));
      return absl::OkStatus();
    }
    int weight = 2;
    for (const v1::Inventory& inventory : record.inventories())
      weight += 1 + inventory.stacks_size() + inventory.mailbox_size();
    if (weight_ + weight > kMaxCallWeight || bytes_ + bytes > kMaxCallBytes ||
        lines_.size() == kMaxTransactionsPerBatch)
      LK_RETURN_IF_ERROR(Flush());
    weight_ += weight;
    bytes_ += bytes;
    lines_.emplace_back(number, std::move(record));
    return absl::OkStatus();
  }

  absl::Status Flush() {
    weight_ = 0;
    bytes_ = 0;
    absl::Status trouble;
    for (int attempt = 0; !lines_.empty(); ++attempt) {
      if (attempt > 0) absl::SleepFor(absl::Milliseconds(25 << attempt));
      trouble = Send();
      // A service that never answered is more likely a wrong address than a restart.
      if (!trouble.ok() && (!IsWorthRetrying(trouble) || attempt == kImportAttempts || !answered_))
        return trouble;
    }
    return absl::OkStatus();
  }

  int64_t imported = 0, present = 0, refused = 0;

 private:
  // Keeps the lines that should be sent again.
  absl::Status Send() {
    v1::ImportOwnersRequest request;
    request.set_realm(file_.realm);
    request.set_reason(file_.reason);
    for (const auto& [number, record] : lines_) *request.add_owners() = record;
    LK_ASSIGN_OR_RETURN(const v1::ImportOwnersResponse response,
                        Call(*stub_, &OwnerStub::ImportOwners, request));
    answered_ = true;
    absl::Status trouble;
    auto sent = std::exchange(lines_, {});
    for (int i = 0; i < response.results_size(); ++i) {
      const v1::TransactionResult& result = response.results(i);
      const absl::Status status(static_cast<absl::StatusCode>(result.code()), result.error());
      if (IsWorthRetrying(status)) {
        trouble = status;
        lines_.push_back(std::move(sent.at(i)));
      } else if (!status.ok()) {
        Refuse(sent.at(i).first, status.message());
      } else {
        ++(result.replayed() ? present : imported);
        if ((imported + present) % kOwnersPerNote == 0) notes_ << imported + present << " owners so far\n";
      }
    }
    return trouble;
  }

  void Refuse(int64_t number, absl::string_view why) {
    if (++refused <= kMaxReportedLines)
      notes_ << Printable(file_.path) << ": line " << number << ": " << Printable(why) << '\n';
  }

  const OwnerFile& file_;
  std::ostream& notes_;
  const std::unique_ptr<OwnerStub> stub_;
  std::vector<std::pair<int64_t, v1::OwnerRecord>> lines_;
  int weight_ = 0;
  size_t bytes_ = 0;
  bool answered_ = false;
};

absl::Status WriteOwner(const v1::OwnerRecord& record, std::ostream& out) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string line;
  if (const auto printed = google::protobuf::util::MessageToJsonString(record, &line, options); !printed.ok())
    return absl::InternalError(std::string(printed.message()));
  return out << line << '\n' ? absl::OkStatus() : SystemError("writing the export");
}

}  // namespace

absl::Status ImportOwners(const OwnerFile& file, std::ostream& out, std::ostream& notes) {
  std::ifstream in(file.path, std::ios::binary);
  if (!in) return SystemError("cannot read " + Printable(file.path));
  Importer importer(file, notes);
  absl::Status trouble;
  const absl::Status read = DecodeLines(in, kMaxLineBytes, [&](int64_t number, absl::string_view line) {
    return trouble = importer.Take(number, line);
  });
  if (trouble.ok()) trouble = importer.Flush();
  const int64_t seen = importer.imported + importer.present + importer.refused;
  if (seen > 0)
    out << importer.imported << " owners imported, " << importer.present << " already there, "
        << importer.refused << " refused\n";
  LK_RETURN_IF_ERROR(trouble);
  if (!read.ok()) return absl::InvalidArgumentError(absl::StrCat(Printable(file.path), ": ", read.message()));
  if (seen == 0) return absl::InvalidArgumentError(Printable(file.path) + " has no owners");
  return importer.refused == 0
             ? absl::OkStatus()
             : absl::InvalidArgumentError(
                   "nothing of the refused lines was imported; mend them and run this again");
}

namespace {

// Gives a hash of the inventories' ids and versions.
absl::StatusOr<size_t> ForEachInventory(const OwnerFile& file,
                                        absl::FunctionRef<absl::Status(v1::Inventory&)> visit) {
  const auto stub = v1::InventoryService::NewStub(OpenChannel(file.service));
  v1::ListInventoriesRequest request;
  request.set_realm(file.realm);
  request.set_whole_realm(true);
  request.set_page_size(kMaxPageSize);
  size_t hash = 0;
  do {
    LK_ASSIGN_OR_RETURN(v1::ListInventoriesResponse page, Call(*stub, &OwnerStub::ListInventories, request));
    for (v1::Inventory& inventory : *page.mutable_inventories()) {
      hash = absl::HashOf(hash, inventory.inventory_id(), inventory.version());
      LK_RETURN_IF_ERROR(visit(inventory));
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return hash;
}

}  // namespace

absl::Status ExportOwners(const OwnerFile& file, std::ostream& out, std::ostream& notes) {
  // Under another name until it is whole, so that a failure leaves an earlier export as it was.
  const std::string partial = file.path + ".partial";
  std::ofstream to_file;
  if (!file.path.empty()) to_file.open(partial, std::ios::binary);
  if (!to_file) return SystemError("cannot write " + Printable(partial));
  std::ostream& lines = file.path.empty() ? out : to_file;

  v1::OwnerRecord record;
  int64_t count = 0, escrows = 0;
  const auto flush = [&]() -> absl::Status {
    if (record.inventories().empty()) return absl::OkStatus();
    if (++count % kOwnersPerNote == 0) notes << count << " owners so far\n";
    return WriteOwner(std::exchange(record, {}), lines);
  };
  const auto write = [&](v1::Inventory& inventory) -> absl::Status {
    escrows += inventory.escrow() ? 1 : 0;
    if (inventory.escrow()) return absl::OkStatus();
    if (inventory.owner_id().empty() || inventory.owner_id() != record.owner_id())
      LK_RETURN_IF_ERROR(flush());
    record.set_owner_id(std::move(*inventory.mutable_owner_id()));
    record.set_account_id(std::move(*inventory.mutable_account_id()));
    inventory.clear_owner_id();
    inventory.clear_account_id();
    inventory.clear_version();
    inventory.clear_history_from_version();
    *record.add_inventories() = std::move(inventory);
    return absl::OkStatus();
  };
  LK_ASSIGN_OR_RETURN(const size_t written, ForEachInventory(file, write));
  LK_RETURN_IF_ERROR(flush());
  if (!lines.flush()) return SystemError("cannot write the export");

  const std::string where = file.path.empty() ? "the export" : Printable(partial);
  if (escrows > 0)
    return absl::FailedPreconditionError(absl::StrCat(
        where, " lacks the goods that ", escrows, " offers hold; cancel and claim them, and export again"));
  // Each page is of another moment, so only a second reading shows that together they are of one.
  LK_ASSIGN_OR_RETURN(const size_t now,
                      ForEachInventory(file, [](v1::Inventory&) { return absl::OkStatus(); }));
  if (now != written)
    return absl::AbortedError(
        absl::StrCat("the realm changed while it was read, so ", where,
                     " may have an item twice or not at all; stop its writers, and export again"));
  if (!file.path.empty() && std::rename(partial.c_str(), file.path.c_str()) != 0)
    return SystemError("cannot write " + Printable(file.path));
  notes << count << " owners exported\n";
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
