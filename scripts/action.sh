#!/usr/bin/env bash
# The step behind action.yml. Whatever goes wrong here, it ends with the status of the user's script.
set -u

work=$(mktemp -d "${RUNNER_TEMP:-${TMPDIR:-/tmp}}/ctxkit.XXXXXX")
log=$work/output.log
summary=$work/summary.md

# The whole log stays in the job, in a group, and the runner obeys nothing in it.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::group::Full output"
echo "::stop-commands::$token"
bash -eo pipefail -c "$INPUT_RUN" 2>&1 | tee "$log"
status=${PIPESTATUS[0]}
printf '\n::%s::\n::endgroup::\n' "$token"
printf 'exit-code=%s\nlog=%s\n' "$status" "$log" >>"$GITHUB_OUTPUT"

if ! command -v rtk-compress >/dev/null; then
  tools=${RUNNER_TEMP:-$work}/ctxkit-tools
  [ -d "$tools/bin" ] || cargo install --quiet --locked --bin rtk-compress --root "$tools" --path "$GITHUB_ACTION_PATH"
  PATH=$tools/bin:$PATH
fi

options=(--command "$INPUT_RUN" --exit-code "$status" --budget "$INPUT_BUDGET")
[ -z "$INPUT_BASELINE" ] || options+=(--baseline "$INPUT_BASELINE")
if rtk-compress "${options[@]}" --format markdown "$log" >"$summary"; then
  cat "$summary" >>"$GITHUB_STEP_SUMMARY"
  echo "summary=$summary" >>"$GITHUB_OUTPUT"
  rtk-compress "${options[@]}" --format github "$log"
else
  echo "::warning::ctxkit could not summarise this step; its full output is above"
fi
exit "$status"
