#include "combat/sim/save.h"

#include <bit>
#include <cstring>

#include "combat/sim/actors.h"
#include "combat/sim/errors.h"
#include "combat/sim/save_fields.h"
#include "combat/sim/soundness.h"
#include "combat/sim/version1.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {
namespace {

static_assert(std::endian::native == std::endian::little, "Saves hold numbers as they lie in memory.");

constexpr int32_t kPositionalLayout = 1;
constexpr int32_t kTaggedLayout = 2;

template <typename Number>
void AppendNumber(Number number, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

template <typename Number>
Number NumberAt(absl::string_view bytes, size_t offset) {
  Number number = 0;
  std::memcpy(&number, bytes.data() + offset, sizeof(number));
  return number;
}

absl::Status ImpossibleValue() { return SaveDamaged("holds a value that no fight can have"); }

absl::Status CheckDefinition(uint64_t saved_hash, const State& state) {
  return saved_hash == state.definition->hash ? absl::OkStatus()
                                              : SaveDamaged("belongs to another boss file");
}

absl::Status ReadPositional(absl::string_view body, State& state) {
  if (body.size() < sizeof(uint64_t)) return SaveDamaged("is cut short");
  LK_RETURN_IF_ERROR(CheckDefinition(NumberAt<uint64_t>(body, 0), state));
  state.rules.version = 1;
  return version1::ReadFields(body.substr(sizeof(uint64_t)), state) ? absl::OkStatus() : ImpossibleValue();
}

absl::Status ReadTagged(absl::string_view body, State& state) {
  saved::Fight message;
  if (!message.ParseFromArray(body.data(), static_cast<int>(body.size()))) return ImpossibleValue();
  if (message.rules_version() > kNewestRules) return FormatUnsupported("save", message.rules_version());
  LK_RETURN_IF_ERROR(CheckDefinition(message.definition_hash(), state));
  return LoadFields(message, state) ? absl::OkStatus() : ImpossibleValue();
}

}  // namespace

std::string SaveState(const State& state) {
  std::string bytes;
  AppendNumber(kTaggedLayout, bytes);
  StoreFields(state).AppendToString(&bytes);
  AppendNumber(StableHash(bytes), bytes);
  return bytes;
}

absl::Status RestoreState(absl::string_view bytes, State& state) {
  if (bytes.size() < sizeof(int32_t) + sizeof(uint64_t)) return SaveDamaged("is cut short");
  const absl::string_view sealed = bytes.substr(0, bytes.size() - sizeof(uint64_t));
  if (NumberAt<uint64_t>(bytes, sealed.size()) != StableHash(sealed))
    return SaveDamaged("fails its checksum");

  const auto layout = NumberAt<int32_t>(sealed, 0);
  const absl::string_view body = sealed.substr(sizeof(layout));
  if (layout != kPositionalLayout && layout != kTaggedLayout) return FormatUnsupported("save", layout);
  LK_RETURN_IF_ERROR(layout == kTaggedLayout ? ReadTagged(body, state) : ReadPositional(body, state));
  if (!IsSound(state)) return ImpossibleValue();
  IndexPlayers(state);
  return absl::OkStatus();
}

}  // namespace lairkeep::combat::sim
