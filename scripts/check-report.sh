#!/usr/bin/env bash
# Checks the pages' scripts, then uses real reports in headless Chromium.
# usage: scripts/check-report.sh LAIRKEEP [TEST]...
set -euo pipefail
LAIRKEEP=$(realpath "$1")
shift
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scripts/check-scripts.sh

LAIRKEEP=$LAIRKEEP /usr/bin/python3 -B tests/web/page_test.py "$@"
