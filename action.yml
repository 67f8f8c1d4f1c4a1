name: tfwalk
description: Shows what is wrong in Terraform or OpenTofu and what a pull request destroys, with no binary, init or credentials
branding:
  icon: check-circle
  color: purple

inputs:
  path:
    description: Folders or globs, one a line. Every folder with configuration at or below them is checked.
    default: '.'
  exclude:
    description: Folders or globs to leave out, one a line, with all that is below them.
  config:
    description: The file that declares deployments. Otherwise `.tfwalk.hcl` at the top of the repository, if it is there.
  dialect:
    description: '`auto`, `terraform` or `opentofu`. Auto goes by `.tofu` files, the lock file, version files and syntax.'
    default: auto
  terraform-version:
    description: The version that `required_version` is held against. Otherwise the nearest version file gives it.
  workspace:
    description: Values of `terraform.workspace`, one a line. Each is one deployment.
  var-files:
    description: Globs relative to each root, one a line. Every file that matches is one deployment.
  variables:
    description: '`name=value`, one a line, as with `-var`. The values show in no report.'
  require-vars:
    description: A required variable with no value is an error. Otherwise it stays unknown.
    default: 'false'
  empty-state:
    description: What fails only on a first plan is an error. Otherwise it is a warning.
    default: 'false'
  plan-checks:
    description: Also report what `plan` would reject. With `false`, only what `validate` reports.
    default: 'true'
  checks:
    description: Checks that are off by default, `format`, `unused` and `tests`, one a line or separated by commas.
  policies:
    description: Folders of `*.policy.hcl` files, or module sources that hold one, one a line. They add to those of `.tfwalk.hcl`.
  minimum-versions:
    description: Also validate at the lowest provider versions that the constraints allow.
    default: 'false'
  tests:
    description: Check test files too.
    default: 'true'
  test-directory:
    description: The folder of test files, relative to each root.
    default: tests
  offline:
    description: Ask no registry and start no plugin. Cached and shipped schemas are used.
    default: 'false'
  allowed-providers:
    description: Globs of the provider addresses whose plugins may be started, one a line. By default any published provider may. Only HashiCorp's and OpenTofu's may on privileged events such as `pull_request_target`, or when a pull request adds one and there is no sandbox.
  scope:
    description: '`changed` checks the deployments that the change can affect, and `all` every one. `auto` is `changed` on pull requests.'
    default: auto
  baseline:
    description: With `true`, findings that the base of the change has too do not fail the run. A git ref names another base.
    default: 'false'
  compare:
    description: With `true`, predict what the change creates, replaces and destroys. `auto` does so on pull requests and in merge queues. A git ref names another base.
    default: auto
  gate:
    description: What a pull request may not do without approval. `data-loss` holds one that may destroy or replace something that holds data, and `destroy` one that may destroy or replace anything that is not replaced by design.
    default: 'off'
  approval-label:
    description: The label with which someone who has write access approves what the gate holds.
    default: destroy-approved
  shard:
    description: "`I/N`, such as `2/4`, for this job's share of the roots."
  fail-on:
    description: The least severity that fails the run, `error`, `warning` or `never`.
    default: error
  ignore:
    description: Codes of findings to drop, one a line or separated by commas.
  cache:
    description: Restore and save results, schemas, plugin answers and public modules in the Actions cache.
    default: 'true'
  sarif-file:
    description: Where to write a SARIF 2.1.0 report.
  plan-directory:
    description: A folder to write each deployment's plan to, in the format of `terraform show -json`, for conftest or checkov.
  suggestions:
    description: 'Offer fixes as review suggestions. Needs `pull-requests: write`.'
    default: 'true'
  comment:
    description: 'Keep the report in one pull request comment. Needs `pull-requests: write`.'
    default: 'false'
  check-name:
    description: The name of the check run. Each name has its own comment and drift issue.
    default: tfwalk
  github-token:
    description: For GitHub's API, and for private modules on the workflow's own GitHub host.
    default: ${{ github.token }}
  mode:
    description: '`validate` or `drift`. `auto` is `drift` on `schedule`.'
    default: auto
  plan-file:
    description: For a drift run, a file with the output of `terraform show -json PLAN`.
  drift-issue:
    description: 'Track drift on the default branch in one issue. Needs `issues: write`.'
    default: 'true'

outputs:
  valid:
    description: '`true` when there is no new error and nothing failed to be checked, whatever `fail-on` says.'
  error-count:
    description: The number of errors. One that several roots reach counts once, and one in the baseline not at all.
  warning-count:
    description: The number of warnings, counted likewise.
  roots:
    description: The folders that were checked, modules included, relative to the workspace, as a JSON array that fits a matrix.
  deployments:
    description: The deployments that were checked, as a JSON array that fits a matrix. Each has `root`, `name`, `var_files`, `workspace` and `guessed`.
  destroy-count:
    description: The number of instances that the change is predicted to destroy or replace, over all deployments. Empty in place of `0` when nothing was predicted, or not all.
  report-file:
    description: The path of a file with one line of JSON for each folder, in the shape of `terraform validate -json`.
  failure-reason:
    description: '`validate-failed`, `drift`, `incomplete` or `needs-approval`. Empty when the run passed.'

runs:
  using: node24
  main: dist/index.js
