# Copy this to .github/workflows/. It expects Truthgate's source at tools/truthgate, for instance as a git submodule.
name: Truthgate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
          # prove compares the change with its base, so it needs the history.
          fetch-depth: 0
          persist-credentials: false

      # Install whatever your checks need here.

      - id: gate
        uses: ./tools/truthgate
        with:
          spec: truthgate.yaml
          prove: true
          write-anchor: .truthgate/anchor.json
          fail-on-unverified: true

      - name: Keep the verdict and the receipt
        if: ${{ !cancelled() && steps.gate.outputs.exit-code != '1' }}
        uses: actions/upload-artifact@v5
        with:
          name: truthgate
          include-hidden-files: true
          path: |
            verdict.json
            .truthgate/
