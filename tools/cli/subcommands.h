// Each adds one subcommand to the program.
#pragma once

#include "tools/cli/command.h"

namespace lairkeep::cli {

void AddUp(CLI::App& app);
void AddServe(CLI::App& app);
void AddMigrate(CLI::App& app);
void AddRestored(CLI::App& app);
void AddItems(CLI::App& app);
void AddEconomy(CLI::App& app);
void AddContent(CLI::App& app);
void AddInventory(CLI::App& app);
void AddGrant(CLI::App& app);
void AddFeed(CLI::App& app);
void AddAudit(CLI::App& app);
void AddBoss(CLI::App& app);
void AddDeliveries(CLI::App& app);
void AddErase(CLI::App& app);
void AddSim(CLI::App& app);
void AddReplay(CLI::App& app);
void AddToken(CLI::App& app);
void AddDemo(CLI::App& app);
void AddBench(CLI::App& app);

}  // namespace lairkeep::cli
