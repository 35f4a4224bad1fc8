#include "inventory/content/item_rows.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/content/items.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {
namespace {

absl::Status AtCell(const absl::Status& status, int line, absl::string_view heading, absl::string_view cell) {
  if (status.ok()) return status;
  return BadLine(line, absl::StrCat(Printable(heading), heading.empty() ? "" : " ", Quoted(cell), " ",
                                    status.message()));
}

// BIND_ON_EQUIP, OnEquip, EItemBind::OnEquip, "on equip".
absl::StatusOr<v1::Bind> ReadBind(absl::string_view cell) {
  std::string word = PropertyKey(cell.substr(cell.rfind(':') + 1));
  std::erase(word, '-');
  const absl::string_view when = absl::StripPrefix(absl::StripPrefix(word, "bind"), "on");
  if (when == "pickup") return v1::BIND_ON_PICK_UP;
  if (when == "equip") return v1::BIND_ON_EQUIP;
  if (when == "none" || when == "never" || when == "unspecified") return v1::BIND_UNSPECIFIED;
  return absl::InvalidArgumentError("is not one of: BIND_ON_PICK_UP, BIND_ON_EQUIP, None");
}

absl::Status ReadRule(Role role, absl::string_view cell, Comma comma, v1::ItemRules& rules) {
  if (role == kBind) {
    LK_ASSIGN_OR_RETURN(const v1::Bind bind, ReadBind(cell));
    rules.set_bind(bind);
  } else if (role == kLifetime) {
    LK_ASSIGN_OR_RETURN(const int64_t seconds, ReadWholeNumber(cell, comma, kMaxLifetimeSeconds));
    rules.set_lifetime_seconds(seconds);
  } else {
    LK_ASSIGN_OR_RETURN(const bool flag, ReadFlag(cell));
    role == kUnique ? rules.set_unique(flag) : rules.set_bind_to_account(flag);
  }
  return absl::OkStatus();
}

}  // namespace

void ItemRows::PreferId(const std::string& heading) {
  if (options_.columns.id.empty()) options_.columns.id = heading;
}

absl::Status ItemRows::SetHeadings(int line, std::vector<std::string> headings, Comma comma) {
  comma_ = comma;
  heading_line_ = line;
  if (headings == columns_->headings) return absl::OkStatus();
  absl::StatusOr<Columns> columns = Columns::Read(std::move(headings), options_.columns);
  if (!columns.ok()) return BadLine(line, columns.status().message());
  columns_ = std::make_shared<Columns>(*std::move(columns));
  PreferId(columns_->headings[columns_->id]);
  return absl::OkStatus();
}

absl::Status ItemRows::ReadCell(Role role, const std::string& heading, absl::string_view cell,
                                FileItem& row) {
  v1::Item& item = row.item;
  if (cell.empty() || role == kId) return absl::OkStatus();
  if (role == kName) {
    LK_ASSIGN_OR_RETURN(*item.mutable_name(), ReadText(cell));
  } else if (role == kMaxStack || role == kMaxHeld) {
    LK_ASSIGN_OR_RETURN(const int64_t number, ReadWholeNumber(cell, comma_, kMaxQuantity));
    role == kMaxStack ? item.set_max_stack(number) : item.set_max_held(number);
  } else if (role == kIndex) {
    LK_ASSIGN_OR_RETURN(const int64_t index, ReadWholeNumber(cell, comma_, INT32_MAX));
    item.set_index(static_cast<int>(index));
    item.set_has_index(true);
  } else if (role == kStackable) {
    LK_ASSIGN_OR_RETURN(stackable_, ReadFlag(cell));
  } else if (role == kRetired) {
    LK_ASSIGN_OR_RETURN(const bool retired, ReadFlag(cell));
    item.set_retired(retired);
  } else if (role == kTags) {
    LK_ASSIGN_OR_RETURN(std::vector<std::string> tags, ReadTags(cell));
    for (std::string& tag : tags) item.add_tags(std::move(tag));
  } else if (role >= kUnique && role < kProperty) {
    return ReadRule(role, cell, comma_, *item.mutable_rules());
  } else if (role == kProperty) {
    LK_ASSIGN_OR_RETURN(std::string text, ReadProperty(cell, comma_));
    if (!text.empty()) (*item.mutable_properties())[heading] = std::move(text);
  } else {
    return absl::InvalidArgumentError("is in a column that has no heading");
  }
  return absl::OkStatus();
}

// A struct's member gives the name or the stack size where no column does. The struct stays a property.
absl::Status ItemRows::ReadNested(const std::vector<std::string>& cells, FileItem& row) {
  std::string sources[kProperty];
  for (size_t i = 0; i < cells.size(); ++i) {
    if (columns_->roles[i] != kProperty) continue;
    const std::string parent = columns_->headings[i].substr(0, kMaxIdBytes);
    for (const auto& [member, value] : ReadMembers(Trim(cells[i]))) {
      const Role role = RoleOf(member, options_.columns, parent);
      if ((role != kName && role != kMaxStack && role != kStackable) || columns_->present[role]) continue;
      const std::string path = absl::StrCat(parent, ".", member);
      if (row.given[role]) return BadLine(row.line, RivalColumns(role, sources[role], path).message());
      LK_RETURN_IF_ERROR(AtCell(ReadCell(role, path, value, row), row.line, path, value));
      if (!given_[role] && role != kStackable)
        Warn(row.line,
             absl::StrCat(Quoted(path), " is taken for the ", role == kName ? "name" : "stack size"));
      row.given.set(role);
      sources[role] = path;
    }
  }
  return absl::OkStatus();
}

absl::Status ItemRows::Add(int line, const std::vector<std::string>& cells) {
  const std::string place = absl::StrCat("line ", line);
  if (file_.items.size() == kMaxCatalogItems) {
    return Locate(LimitExceeded("the file", kMaxCatalogItems + 1, kMaxCatalogItems, "items or more"), place);
  }
  FileItem row{.line = line, .given = columns_->present, .columns = columns_};
  row.item.set_item_id(std::string(Trim(cells[columns_->id])));
  if (row.item.item_id().empty()) return BadLine(line, "the row has no id");
  if (absl::StartsWith(row.item.item_id(), "(") && absl::EndsWith(row.item.item_id(), ")"))
    return BadLine(
        line, Quoted(row.item.item_id()) + " is a list or a struct; name the ids' column with --id-column");
  stackable_.reset();
  for (size_t i = 0; i < cells.size(); ++i) {
    const std::string& heading = columns_->headings[i];
    LK_RETURN_IF_ERROR(
        AtCell(ReadCell(columns_->roles[i], heading, Trim(cells[i]), row), line, heading, cells[i]));
  }
  LK_RETURN_IF_ERROR(ReadNested(cells, row));
  given_ |= row.given;
  LK_RETURN_IF_ERROR(SettleStack(row));
  Normalize(row.item, nullptr);
  LK_RETURN_IF_ERROR(Locate(ValidateItem(row.item), place));
  LK_RETURN_IF_ERROR(Locate(CheckUnique(row), place));
  encoded_bytes_ += row.item.ByteSizeLong();
  if (encoded_bytes_ > options_.max_encoded_bytes) {
    return Locate(
        LimitExceeded("the file so far", encoded_bytes_, options_.max_encoded_bytes, "encoded bytes"), place);
  }
  file_.items.push_back(std::move(row));
  if (options_.progress) options_.progress(file_.items.size());
  return absl::OkStatus();
}

absl::Status ItemRows::SettleStack(FileItem& row) {
  const bool has_column = row.given[kMaxStack];
  const bool settled = given_[kMaxStack] || options_.columns.no_stack || !options_.columns.stack.empty();
  if (!settled && !columns_->like_stack.empty()) {
    return BadLine(heading_line_,
                   "the column " + Quoted(columns_->like_stack) +
                       " may be the stack size; say so with --stack-column, or give --no-stack-column");
  }
  if (row.item.max_stack() == 0)
    row.item.set_max_stack(row.item.rules().unique() ? 1 : options_.default_stack);
  if (row.item.rules().unique()) row.given.set(kMaxStack);
  if (stackable_) row.given.set(kMaxStack);
  if (stackable_ == false) row.item.set_max_stack(1);
  if (row.item.max_stack() != 0) return absl::OkStatus();
  const std::string id = Quoted(row.item.item_id());
  if (stackable_ && !has_column)
    return BadLine(row.line,
                   id + " is stackable, but no column says how high; give --stack-column or --default-stack");
  if (stackable_) Warn(row.line, id + " is stackable but its stack size is 0 or blank; it will stack to 1");
  if (!has_column && !options_.columns.no_stack && !std::exchange(warned_of_no_stack_, true))
    Warn(row.line,
         "no column gives this row's stack size, so new items like it stack to 1; see --stack-column and "
         "--default-stack");
  return absl::OkStatus();
}

absl::Status ItemRows::CheckUnique(const FileItem& row) {
  const auto [first, is_new] = line_by_key_.emplace(ItemKey(row.item.item_id()), row.line);
  if (!is_new) return DuplicateItem(row.item.item_id(), absl::StrCat("line ", first->second));
  if (!row.item.has_index()) return absl::OkStatus();
  const auto [holder, is_free] = row_by_index_.emplace(row.item.index(), file_.items.size());
  if (is_free) return absl::OkStatus();
  return DuplicateIndex(row.item.index(), file_.items[holder->second].item.item_id(), row.item.item_id());
}

void ItemRows::Warn(int line, absl::string_view warning) {
  file_.warnings.push_back(absl::StrCat("line ", line, ": ", warning));
}

absl::StatusOr<ItemFile> ItemRows::Finish() && {
  if (file_.items.empty()) return BadLine(1, "the file has no items");
  const ColumnChoices& chosen = options_.columns;
  for (const auto& [role, heading] : {std::pair(kName, chosen.name), std::pair(kMaxStack, chosen.stack)}) {
    if (!heading.empty() && !given_[role]) return BadLine(1, "no column is called " + Quoted(heading));
  }
  return std::move(file_);
}

}  // namespace lairkeep::inventory
