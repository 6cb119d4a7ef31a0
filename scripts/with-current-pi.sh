#!/usr/bin/env bash
# Runs a command with TEST_CURRENT_PI naming pi's current release, and TEST_CURRENT_PI_NODE a Node that can run it.
set -euo pipefail

version=1.10.0
tools="${XDG_CACHE_HOME:-$HOME/.cache}/rubber-duck-tests"

node=$(command -v node)
if ! node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 22 || (a === 22 && b >= 19) ? 0 : 1)'; then
  node="$tools/node/bin/node"
  if [ ! -x "$node" ]; then
    command -v micromamba >/dev/null || { echo "pi $version needs Node 22.19 or newer. Use one, or install micromamba." >&2; exit 1; }
    echo "Installing Node 22 from conda-forge, for pi $version" >&2
    micromamba create --quiet --yes --prefix "$tools/node" --channel conda-forge 'nodejs=22' >&2
  fi
fi

pi="$tools/pi-$version/node_modules/.bin/pi"
if [ ! -e "$pi" ]; then
  echo "Installing pi $version" >&2
  npm install --prefix "$tools/pi-$version" --ignore-scripts --loglevel=error "@earendil-works/pi-coding-agent@$version" >&2
fi

TEST_CURRENT_PI="$pi" TEST_CURRENT_PI_NODE="$node" exec "$@"
