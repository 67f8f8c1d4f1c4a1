title: Meta-arguments
codes:
  invalid-repetition:
    meaning: The block's `count`, `for_each` or `enabled` is unusable; set just one, to a whole number, a map or set of strings, or a bool.
    files:
      main.tf: |
        resource "terraform_data" "zone" {
          for_each = ["a", "b"]
        }
  unknown-until-apply:
    meaning: The instances depend on a value known only after apply, so a first plan fails; derive them from the configuration (an error under `--empty-state`).
    files:
      main.tf: |
        resource "terraform_data" "network" {}

        resource "terraform_data" "route" {
          for_each = toset([terraform_data.network.id])
        }
  invalid-meta-argument:
    meaning: A part of `depends_on` or `lifecycle` is malformed, or does not apply to this kind of block; correct or remove it.
    files:
      main.tf: |
        variable "release" {}

        resource "terraform_data" "job" {
          lifecycle {
            replace_triggered_by = [var.release]
          }
        }
  redundant-ignore-changes:
    meaning: '`ignore_changes` lists an attribute that only the provider sets; take it out.'
    files:
      main.tf: |
        resource "random_id" "suffix" {
          byte_length = 4
          lifecycle {
            ignore_changes = [hex]
          }
        }
  unknown-provisioner:
    meaning: There is no provisioner of that name; use `file`, `local-exec` or `remote-exec`.
    files:
      main.tf: |
        resource "terraform_data" "job" {
          provisioner "local_exec" {
            command = "make"
          }
        }
  invalid-provisioner:
    meaning: A provisioner breaks a rule on when it runs or what it may read; at destroy time, read values through `self`.
    files:
      main.tf: |
        variable "host" {}

        resource "terraform_data" "node" {
          provisioner "local-exec" {
            when    = destroy
            command = "drain ${var.host}"
          }
        }
  invalid-action-trigger:
    meaning: An `action_trigger` block is malformed; list each event once, and only actions of this module.
    files:
      main.tf: |
        action "aws_lambda_invoke" "notify" {
          config {
            function_name = "notify"
            payload       = "{}"
          }
        }

        resource "terraform_data" "release" {
          lifecycle {
            action_trigger {
              events  = [after_create, after_create]
              actions = [action.aws_lambda_invoke.notify]
            }
          }
        }
