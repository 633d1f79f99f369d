name: Truthgate
description: Runs a project's checks, proves that each is able to fail, and keeps a receipt.
branding:
  icon: shield
  color: green

inputs:
  spec:
    description: The spec to verify.
    default: truthgate.yaml
  calibrate-samples:
    description: A samples file to calibrate against after verifying. Empty skips calibration.
    default: ''
  receipt:
    description: The receipt log, relative to the spec's root. "none" writes no receipt.
    default: .truthgate/receipts.jsonl
  write-anchor:
    description: Where to write the log's anchor, relative to the spec's root. Empty writes none.
    default: ''
  fail-on-unverified:
    description: Whether a check that could not be run fails the step.
    default: 'true'
  strict:
    description: Whether a weak check or an inconclusive control fails the step. With prove, so does an inconclusive range, or a change with nothing pinned.
    default: 'false'
  prove:
    description: Whether to go on and prove the change, which needs the history (fetch-depth 0 in actions/checkout).
    default: 'false'
  base:
    description: The branch or commit that the change starts from. Empty takes it from the workflow's event.
    default: ''
  budget:
    description: The time for proving the change, such as 90s or 10m.
    default: 5m
  comment:
    description: Has no effect. Accepted so that workflows written for the Python action keep working.
    default: 'true'

outputs:
  exit-code:
    description: The exit code of verify, from 0 to 4.
  prove-exit-code:
    description: The exit code of prove, from 0 to 4. Empty where prove was not started.

# Inputs reach the program as environment variables, so no shell ever sees them.
runs:
  using: node24
  main: scripts/action.js
