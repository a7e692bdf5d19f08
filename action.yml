name: ctxkit
description: Run a command, and put the part of its output that explains a failure in the job summary
branding:
  icon: minimize-2
  color: blue
inputs:
  run:
    description: The bash script to run. The step ends with its exit status.
    required: true
  budget:
    description: The most bytes of the summary, and of the shortened log
    default: "8000"
  baseline:
    description: The path of a passing run's log, whose lines count for less. It may be missing.
    default: ""
  working-directory:
    description: Where the script runs
    default: "."
outputs:
  exit-code:
    description: The script's exit status
    value: ${{ steps.run.outputs.exit-code }}
  summary:
    description: The path of the Markdown summary, for a pull-request comment
    value: ${{ steps.run.outputs.summary }}
  log:
    description: The path of the whole log, which is not masked
    value: ${{ steps.run.outputs.log }}
runs:
  using: composite
  steps:
    - id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs travel as variables, so that none of them becomes part of this script.
      env:
        INPUT_RUN: ${{ inputs.run }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/scripts/hosts/github/action.sh"
