#!/usr/bin/env bash
# Lints the scripts of web/, and checks the console's types against the protos.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A Node.js that is not Debian's does not look in Debian's folder by itself.
lint() { NODE_PATH=/usr/share/nodejs eslint --no-eslintrc --config tests/web/eslintrc.json --format unix "$@"; }

# The viewer's files are one script in a page, so they are linted as one.
cat web/replay/*.js web/console/replay-exports.js | lint --parser-options sourceType:module --stdin
lint --parser-options sourceType:module --global BigInt --ignore-pattern replay-exports.js web/console

scripts/console-types.py >web/console/api-types.d.ts
tsc --project web/console
