# The runner executes dist/, not src/, so the two must match.
name: Check dist

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  dist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run bundle:check
