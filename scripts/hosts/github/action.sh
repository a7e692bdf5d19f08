#!/usr/bin/env bash
# The step behind action.yml. Whatever goes wrong here, it ends with the status of the user's script.
set -u

# GitHub drops a step's whole summary if it is larger.
readonly MAX_SUMMARY_BYTES=$((1024 * 1024))
# How many tenths of a second the script's background processes may go on printing into the job's log.
readonly GRACE_TENTHS=10

work=$(mktemp -d "${RUNNER_TEMP:-${TMPDIR:-/tmp}}/ctxkit.XXXXXX")
log=$work/output.log
summary=$work/summary.md

# Prints the log as it grows.
follow_log() {
  until [ -e "$work/ended" ] || ! kill -0 $$ 2>/dev/null; do
    cat
    sleep 0.1
  done
  cat
} <"$log"

# The runner sees the output as it would without this action, so it obeys ::add-mask::. Only the log is written to
# directly: a server that the script leaves running holds nothing of the step open, and can go on printing.
run_script() {
  : >"$log"
  follow_log &
  local follower=$! tenth
  bash -eo pipefail -c "$INPUT_RUN" > >(exec >>"$log" 2>/dev/null; cat; : >"$work/closed") 2>&1
  status=$?
  for ((tenth = 0; tenth < GRACE_TENTHS; tenth++)); do
    [ -e "$work/closed" ] || sleep 0.1
  done
  : >"$work/ended"
  wait "$follower"
}

# Unpacks the release of this action's own version into $1, if it has one for this machine.
fetch_release() (
  case $(uname -s) in
    Linux) system=unknown-linux-gnu ;;
    Darwin) system=apple-darwin ;;
    *) system=pc-windows-msvc ;;
  esac
  version=$(sed -n 's/^version = "\([^"]*\)".*/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml" | head -n 1)
  archive=ctxkit-$version-$(uname -m | sed s/arm64/aarch64/)-$system.tar.gz
  release=${GITHUB_SERVER_URL:-}/${ACTION_REPOSITORY:-}/releases/download/v$version
  [ -n "${ACTION_REPOSITORY:-}" ] && cd "$work" || exit
  for file in SHA256SUMS "$archive"; do
    curl --fail --silent --location --retry 2 --max-time 120 --output "$file" "$release/$file" || exit
  done
  sum=$(sha256sum "$archive" 2>/dev/null || shasum -a 256 "$archive")
  grep -q "^${sum%% *} .$archive\$" SHA256SUMS || exit
  tar -xzf "$archive" && "${archive%.tar.gz}/bin/rtk-compress" --version >/dev/null || exit
  mkdir -p "$1" && mv "${archive%.tar.gz}/bin" "$1/"
)

find_compressor() {
  command -v rtk-compress >/dev/null && return
  local tools
  tools=$(cd "$work/.." && pwd)/ctxkit-tools
  PATH=$tools/bin:$PATH
  command -v rtk-compress >/dev/null || fetch_release "$tools" ||
    cargo install --quiet --locked --bin rtk-compress --root "$tools" --path "$GITHUB_ACTION_PATH"
}

# A tool names a file from where it runs, or from its project's root above that. GitHub wants it from the workspace.
from_workspace() {
  local file=$1 root here folder
  root=$(cd "${GITHUB_WORKSPACE:-.}" && pwd -P)
  here=$(pwd -P)
  if [[ $file == /* || $file == ?%3A* || $here/ != "$root"/* ]]; then
    printf %s "$file"
    return
  fi
  folder=$here
  until [ -e "$folder/$file" ] || [ "$folder" = "$root" ]; do folder=${folder%/*}; done
  [ -e "$folder/$file" ] || folder=$here
  while [[ $file == ../* && $folder != "$root" ]]; do file=${file#../} folder=${folder%/*}; done
  folder=${folder#"$root"}/
  folder=${folder//%/%25} folder=${folder//,/%2C} folder=${folder//:/%3A}
  printf %s "${folder#/}$file"
}

# Only rtk-compress's own lines start with `::`, since it disarms those of the log.
place_annotations() {
  local line annotation='^(::[a-z]+ file=)([^,]*)(,.*)$'
  while IFS= read -r line; do
    [[ ! $line =~ $annotation ]] || line=${BASH_REMATCH[1]}$(from_workspace "${BASH_REMATCH[2]}")${BASH_REMATCH[3]}
    printf '%s\n' "$line"
  done
}

summarise() {
  local options=(--command "$INPUT_RUN" --exit-code "$status") budget=$INPUT_BUDGET room
  if [ -f "$INPUT_BASELINE" ] && [ -r "$INPUT_BASELINE" ]; then
    options+=(--baseline "$INPUT_BASELINE")
  elif [ -n "$INPUT_BASELINE" ]; then
    echo "::notice::ctxkit cannot read the baseline, so this summary is made without one"
  fi
  rtk-compress "${options[@]}" --budget "$budget" --format markdown "$log" >"$summary" || return
  # The script may have written a summary of its own, which an empty line must end.
  [ ! -s "$GITHUB_STEP_SUMMARY" ] || printf '\n\n' >>"$GITHUB_STEP_SUMMARY"
  : >>"$GITHUB_STEP_SUMMARY"
  room=$((MAX_SUMMARY_BYTES - $(wc -c <"$GITHUB_STEP_SUMMARY")))
  if (($(wc -c <"$summary") > room)); then
    budget=$room
    rtk-compress "${options[@]}" --budget="$budget" --format markdown "$log" >"$summary" || return
  fi
  cat "$summary" >>"$GITHUB_STEP_SUMMARY"
  echo "summary=$summary" >>"$GITHUB_OUTPUT"
  rtk-compress "${options[@]}" --budget "$budget" --format github "$log" | place_annotations
}

echo "::group::Full output"
run_script
printf '\n::endgroup::\n'
printf 'exit-code=%s\nlog=%s\n' "$status" "$log" >>"$GITHUB_OUTPUT"
{ find_compressor && summarise; } || echo "::warning::ctxkit could not summarise this step; its full output is above"
exit "$status"
