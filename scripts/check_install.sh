#!/usr/bin/env bash
# Installs ctxkit as a stranger would, from the packaged crate and from a git URL, and uses it outside the checkout.
# Each takes a release build of ctxkit itself; CARGO_TARGET_DIR lets them share the dependencies.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}

use() (
  export HOME=$work/$1/user CTXKIT_HOME=$work/$1/data DSH_HOME=$work/$1/dsh PATH=$work/$1/bin:/usr/bin:/bin
  mkdir -p "$HOME" "$DSH_HOME"
  cd "$HOME"
  git init --quiet
  log=$root/examples/failing-tests.log
  id=$(rtk-compress "$log" | grep -o -m1 'o[0-9a-f]\{12\}')
  vctx-page read "$id" | cmp - "$log"
  [ "$(rtk-rewrite 'cargo test')" = 'rtk-compress -- cargo test' ]
  echo '{"status":"completed","messages":[{"role":"user","source":"user","text":"Always use pnpm, never npm."}]}' | jiyi-extract --offline | jiyi-index add
  jiyi-index search pnpm | grep 'never npm'
  ctxkit install dsh
  grep ctxkit "$DSH_HOME/cordis.patch.yml"
  echo "the install from $1 works"
)

(cd "$root" && cargo package --locked --no-verify)
tar -C "$work" -xzf "$CARGO_TARGET_DIR"/package/ctxkit-*.crate
cd "$work"
cargo install --locked --root "$work/crate" --path "$work"/ctxkit-*
use crate
cargo install --locked --root "$work/git" --git "file://$root" --rev "$(git -C "$root" rev-parse HEAD)" ctxkit
use git
