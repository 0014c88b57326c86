#!/usr/bin/env bash
# Sets up matching by meaning as a user does, with the real runtime from npm and the real model from Hugging Face.
set -euo pipefail
cd "$(dirname "$0")/../.."

npm run --silent build
# The tests have a home of their own, so npm is pointed at this one's settings.
npm_config_userconfig="$(npm config get userconfig)" npx vitest run --project e2e test/e2e/semantic.test.ts
