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
