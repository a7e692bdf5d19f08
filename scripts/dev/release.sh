#!/usr/bin/env bash
# Builds every package for one target into dist/: the wheel, the release archive, and the npm packages.
# It needs Rust, Python 3.11 and npm, and installs maturin and zig under target/.
# Usage: scripts/dev/release.sh [TARGET]
set -euo pipefail
cd "$(dirname "$0")/../.."

target=${1:-$(rustc --print host-tuple)}
python=$(command -v python3 || command -v python)
tools=$PWD/target/release-tools
requirements=(maturin==1.17.1)
options=(--release --target "$target")
if [[ $target == *-linux-gnu ]]; then
  # Zig links against glibc 2.17, whatever this machine has, and maturin checks that nothing newer is used.
  requirements+=(ziglang==0.15.2)
  options+=(--zig --compatibility manylinux2014)
fi
"$python" -m venv "$tools"
export PATH=$tools/bin:$tools/Scripts:$PATH
python -m pip install --quiet --disable-pip-version-check "${requirements[@]}"

# maturin puts a folder of this name into the wheel, and pip unpacks its `data` into the prefix.
data=ctxkit-cli.data
wheels=$tools/wheels
rm -rf "$data" "$wheels"
trap 'rm -rf "$data"' EXIT
share=$data/data/share
mkdir -p dist "$share"/{man/man1,bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}
cp man/*.1 "$share/man/man1/"
cp completions/*.bash "$share/bash-completion/completions/"
cp completions/*.fish "$share/fish/vendor_completions.d/"
for main in bin/*.rs; do
  cp "completions/_$(basename "$main" .rs)" "$share/zsh/site-functions/"
done

maturin build "${options[@]}" --out "$wheels"
wheel=dist/$(basename "$wheels"/*.whl)
mv "$wheels"/*.whl "$wheel"
python scripts/dev/package.py "$wheel" "$target"
ls dist
