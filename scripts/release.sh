#!/usr/bin/env bash
# Builds dist/ctxkit-VERSION-TARGET.tar.gz, with the six commands, their man pages and completions, and the docs.
# Usage: scripts/release.sh [TARGET]
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:-$(rustc --print host-tuple)}
cargo build --release --locked ${1:+--target "$1"}
built=${CARGO_TARGET_DIR:-target}/${1:+$1/}release
version=$(cargo pkgid | sed 's/.*[#@]//')
name=ctxkit-$version-$target
suffix=
[[ $target != *windows* ]] || suffix=.exe

rm -rf "dist/$name"
mkdir -p "dist/$name/bin"
for main in bin/*.rs; do
  cp "$built/$(basename "$main" .rs)$suffix" "dist/$name/bin/"
done
cp -R man completions docs examples README.md README.zh.md LICENSE "dist/$name/"
tar -C dist -czf "dist/$name.tar.gz" "$name"
rm -r "dist/$name"
echo "dist/$name.tar.gz"
