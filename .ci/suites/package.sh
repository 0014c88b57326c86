#!/usr/bin/env bash
# Packs the package, checks its manifest and types, and uses it from outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

npx vitest run --project e2e test/e2e/package
