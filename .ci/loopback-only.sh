#!/usr/bin/env bash
# Runs a command in a network of its own that holds only loopback, so that a host CLI can reach nothing but the mock model.
set -euo pipefail

if [ "$(uname)" != Linux ]; then exec "$@"; fi
if ! command -v ip >/dev/null; then apt-get update -qq && apt-get install -y -qq iproute2; fi
exec unshare --map-root-user --net bash -c 'ip link set lo up && exec "$@"' -- "$@"
