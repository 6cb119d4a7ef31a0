#!/usr/bin/env bash
# Checks the GitHub workflows with the actionlint on PATH, or else with conda-forge's.
set -euo pipefail

prefix="${XDG_CACHE_HOME:-$HOME/.cache}/rubber-duck-tests/actionlint"
PATH="$PATH:$prefix/bin"

if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then
  echo "Installing actionlint from conda-forge" >&2
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge actionlint >&2
fi

if command -v actionlint >/dev/null; then
  actionlint .github/workflows/*.yml
  echo "The workflows pass actionlint."
else
  echo "NOT RUN: the workflows were not checked. Install actionlint, or micromamba."
fi
