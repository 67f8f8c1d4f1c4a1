# Publishing the release v1.2.3 moves the tag v1 to it, which is the tag that workflows use.
name: Release

on:
  release:
    types: [released]

permissions:
  contents: read

concurrency: release

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Check that the tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - run: npm ci
      - run: npm run bundle:check
      - run: npm test

  move-major-tag:
    needs: verify
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      # GitHub refuses the workflow's own token a tag whose workflow files differ from those at the tip of every branch.
      # So a release is made from the branch release/v1, which stands still while main moves on. A token that may write
      # workflows needs no such branch.
      - uses: actions/checkout@v7
        with:
          token: ${{ secrets.RELEASE_TOKEN || github.token }}
      - run: |
          major="${GITHUB_REF_NAME%%.*}"
          git tag --force "$major"
          git push --force origin "refs/tags/$major" || {
            echo "::error::$major was not moved. Run 'git push origin $GITHUB_SHA:refs/heads/release/$major', then run this job again."
            exit 1
          }
