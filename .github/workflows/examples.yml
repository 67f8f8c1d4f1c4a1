name: Examples

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  checks: write

jobs:
  validate:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          path: examples
          exclude: examples/mistakes
          scope: all
          check-name: tfwalk (${{ matrix.os }})
      - name: An edit to a Terragrunt unit replaces one object, and leaves the other alone
        shell: bash
        run: |
          echo 'locals { stage = "live" }' > examples/units/live/root.hcl
          node dist/cli.js validate examples/units/live/queue --compare HEAD --json > "$RUNNER_TEMP/report.json"
          jq --exit-status '[.changes[] | .action + " " + .address] == ["replace terraform_data.queue"]' "$RUNNER_TEMP/report.json"

  find-mistakes:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - id: tfwalk
        uses: ./
        with:
          path: examples/mistakes
          scope: all
          fail-on: never
          check-name: tfwalk (mistakes made on purpose)
      - run: test "$ERROR_COUNT" -gt 0
        env:
          ERROR_COUNT: ${{ steps.tfwalk.outputs.error-count }}
