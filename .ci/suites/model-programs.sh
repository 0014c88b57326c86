#!/usr/bin/env bash
# Uses the real Claude Code and Codex CLIs as chat models, against a mock model, and checks that they offer no tool.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash .ci/install-host-clis.sh
bash .ci/loopback-only.sh npx vitest run --project e2e test/e2e/model-programs.test.ts
