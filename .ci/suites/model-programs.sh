#!/usr/bin/env bash
# Uses the real Claude Code and Codex CLIs as chat models, against a mock model, checking that they offer no tool,
# and rates a skill in the live tier.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash .ci/install-host-clis.sh
npm run --silent build
bash .ci/loopback-only.sh npx vitest run --project e2e test/e2e/model-programs.test.ts test/e2e/rate.test.ts
