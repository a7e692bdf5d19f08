#!/usr/bin/env bash
# Installs ctxkit as a stranger would, and uses it outside the checkout with no Rust on PATH. For Linux and macOS.
# Usage: scripts/dev/check_install.sh [WAY...]
# The default ways take what scripts/dev/release.sh left in dist/: wheel, npm, npm-no-scripts and archive.
# The ways crate and git each compile ctxkit; CARGO_TARGET_DIR lets them share the dependencies.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
dist=$root/dist
version=$(sed -n 's/^version = "\([^"]*\)".*/\1/p' "$root/Cargo.toml" | head -n 1)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}

# All that an installed ctxkit may find on PATH beside itself.
mkdir "$work/system"
for program in bash sh cat cmp env git grep gzip head mkdir node npm tar; do
  ln -s "$(command -v "$program")" "$work/system/"
done
python=$(python3 -c 'import sys; print(sys.executable)')

npm_install() {
  PATH=$work/system "$python" "$root/scripts/dev/npm_registry.py" "$dist" \
    npm install --global --prefix "$prefix" --cache "$prefix/cache" --no-audit --no-update-notifier "$@" "ctxkit@$version"
}

install() {
  case $way in
    wheel)
      "$python" -m venv "$prefix"
      PATH=$work/system "$prefix/bin/pip" install --quiet --disable-pip-version-check --no-index --find-links "$dist" "ctxkit-cli==$version"
      [ -s "$prefix/share/man/man1/ctxkit.1" ]
      ;;
    npm) npm_install ;;
    npm-no-scripts) npm_install --ignore-scripts ;;
    archive)
      mkdir "$prefix"
      tar -C "$prefix" --strip-components 1 -xzf "$dist/ctxkit-$version-"*.tar.gz
      ;;
    crate)
      cargo package --locked --no-verify --manifest-path "$root/Cargo.toml"
      tar -xzf "$CARGO_TARGET_DIR/package/ctxkit-$version.crate"
      cargo install --locked --root "$prefix" --path "ctxkit-$version"
      ;;
    git) cargo install --locked --root "$prefix" --git "file://$root" --rev "$(git -C "$root" rev-parse HEAD)" ctxkit ;;
    *) echo "no such way to install: $way" >&2 && exit 2 ;;
  esac
}

ensure_no_script() {
  if head -c 2 "$1" | grep -q '#!'; then
    echo "$1 is a script, and would slow every hook" >&2
    exit 1
  fi
}

use() (
  export HOME=$prefix/user CTXKIT_HOME=$prefix/data DSH_HOME=$prefix/dsh PATH=$prefix/bin:$work/system
  unset CLAUDE_CONFIG_DIR
  mkdir -p "$HOME" "$DSH_HOME"
  cd "$HOME"
  git init --quiet
  log=$root/examples/failing-tests.log
  id=$(rtk-compress "$log" | grep -o -m1 'o[0-9a-f]\{12\}' | head -n 1)
  vctx-page read "$id" | cmp - "$log"
  [ "$(rtk-compress -- sh -c 'exit 7' || echo $?)" = 7 ]
  [ "$(rtk-rewrite 'cargo test')" = 'rtk-compress -- cargo test' ]
  echo '{"status":"completed","messages":[{"role":"user","source":"user","text":"Always use pnpm, never npm."}]}' |
    jiyi-extract --offline | jiyi-index add
  jiyi-index search pnpm | grep 'never npm'

  ctxkit install dsh
  grep ctxkit "$DSH_HOME/cordis.patch.yml"
  ctxkit install claude
  hooked=$(grep -o -m1 '/[^ "'\'']*/bin/ctxkit' "$HOME/.claude/settings.json" | head -n 1)
  "$hooked" --version
  ensure_no_script "$hooked"
  [ "$way" = npm-no-scripts ] || ensure_no_script "$prefix/bin/rtk-compress"
  echo "the install from $way works"
)

cd "$work"
[ $# -gt 0 ] || set -- wheel npm npm-no-scripts archive
for way; do
  prefix=$work/$way
  install
  use
done
