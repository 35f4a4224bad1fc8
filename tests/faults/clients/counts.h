// The names of the counts that decide whether a run has done enough.
#pragma once

#include <string>

namespace lairkeep::faults {

inline constexpr char kFaults[] = "faults";
inline std::string FaultCount(const std::string& kind) { return "faults: " + kind; }

// A transaction, a read or a call to a fight that got a definite answer, however many attempts that took.
inline constexpr char kOperations[] = "operations";
inline constexpr char kTradesApplied[] = "trades applied";
inline constexpr char kBazaarActs[] = "requests of the economy";
inline constexpr char kTradesRefused[] = "trades refused";
inline constexpr char kLostAnswers[] = "writes whose lost answer a retry recovered";
inline constexpr char kBagWatchesResumed[] = "bag watches resumed";
inline constexpr char kFightWatchesResumed[] = "fight watches resumed";
inline constexpr char kManualVictories[] = "victories, manual clock";
inline constexpr char kRealTimeVictories[] = "victories, real time";
inline constexpr char kPotionUses[] = "potion uses begun";
inline constexpr char kTakeovers[] = "takeovers awaited";
inline constexpr char kExposingPromotions[] = "promotions after readers could see unreplicated commits";
inline constexpr char kStoppedRetries[] = "automatic retries without an id that were stopped";
inline constexpr char kRestoresBegun[] = "restores begun";
inline constexpr char kHandovers[] = "handovers awaited";

}  // namespace lairkeep::faults
