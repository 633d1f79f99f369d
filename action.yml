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
    description: Whether a weak check or an inconclusive control fails the step.
    default: 'false'
  comment:
    description: Has no effect. Accepted so that workflows written for the Python action keep working.
    default: 'true'

outputs:
  exit-code:
    description: The exit code of verify, from 0 to 4.

# Inputs reach the program as environment variables, so no shell ever sees them.
runs:
  using: node24
  main: scripts/action.js
