#!/usr/bin/env bash
# Runs a command with TEST_DATABASE_URL set to a throwaway PostgreSQL on loopback, and removes it afterwards.
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "Usage: $0 COMMAND [ARGUMENT...]" >&2
  exit 2
fi
if [ -n "${TEST_DATABASE_URL:-}" ]; then exec "$@"; fi

# Debian keeps the server's programs off PATH.
find_initdb() {
  command -v initdb || find /usr/lib/postgresql -name initdb 2>/dev/null | sort -V | tail -n 1 | grep .
}

install_postgres() {
  if ! command -v apt-get >/dev/null; then
    echo "PostgreSQL was not found. Install it and put initdb on PATH, or set TEST_DATABASE_URL." >&2
    exit 1
  fi
  echo "Installing PostgreSQL…" >&2
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if [ "$(id -u)" -ne 0 ]; then apt=(sudo "${apt[@]}"); fi
  "${apt[@]}" update >&2
  "${apt[@]}" install -y --no-install-recommends postgresql >&2
}

find_initdb >/dev/null || install_postgres
bin=$(dirname "$(find_initdb)")
folder=$(mktemp -d /tmp/rubber-duck-postgres.XXXXXX)

# PostgreSQL refuses to run as root.
run_postgres() {
  if [ "$(id -u)" -eq 0 ]; then set -- runuser -u postgres -- "$bin/$1" "${@:2}"; else set -- "$bin/$1" "${@:2}"; fi
  (cd "$folder" && "$@")
}

clean_up() {
  run_postgres pg_ctl stop --pgdata data --mode immediate >/dev/null 2>&1 || true
  rm -rf "$folder"
}
trap clean_up EXIT

password=$(node -p 'crypto.randomUUID()')
echo "$password" >"$folder/password"
if [ "$(id -u)" -eq 0 ]; then chown -R postgres "$folder"; fi
run_postgres initdb --pgdata data --username duck --pwfile password --auth scram-sha-256 \
  --encoding UTF8 --locale C --no-sync >/dev/null

port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')
if ! run_postgres pg_ctl start --pgdata data --wait --log log \
  --options "-h 127.0.0.1 -p $port -c unix_socket_directories=''" >/dev/null; then
  cat "$folder/log" >&2
  exit 1
fi

TEST_DATABASE_URL="postgres://duck:$password@127.0.0.1:$port/postgres" "$@"
