title: Variables, outputs and conditions
codes:
  invalid-type-constraint:
    meaning: This is not a valid type; write one such as `string` or `list(number)`, without quotes.
    files:
      main.tf: |
        variable "public" {
          type = boolean
        }
  missing-variable-value:
    meaning: A variable that needs a value has none; give it one, or a default.
    command: validate --require-vars
    files:
      main.tf: |
        variable "region" {}
  undeclared-variable-value:
    meaning: A value is given for a variable that the root does not declare, so it has no effect; correct the name, or remove it.
    files:
      main.tf: |
        variable "replicas" {
          default = 1
        }
      terraform.tfvars: |
        replica = 3
  invalid-variable-input:
    meaning: A variable file or a `--var` flag holds something other than `NAME = VALUE`; write only values there.
    files:
      main.tf: |
        variable "region" {}
      terraform.tfvars: |
        variable "region" {
          default = "eu-west-1"
        }
  ignored-attribute:
    meaning: The variable's type has no place for this attribute, so it is dropped; correct the name, or add it to the type.
    files:
      main.tf: |
        variable "disk" {
          type = object({ size = number, encrypted = optional(bool, false) })
        }
      terraform.tfvars: |
        disk = { size = 20, encrypt = true }
  variable-rule-failed:
    meaning: A value breaks one of the variable's `validation` rules; change the value as the rule's message says.
    command: validate --var-file prod.tfvars
    files:
      main.tf: |
        variable "replicas" {
          type = number
          validation {
            condition     = var.replicas % 2 == 1
            error_message = "A quorum needs an odd number of replicas."
          }
        }
      prod.tfvars: |
        replicas = 4
  condition-failed:
    meaning: A `precondition` or `postcondition` is false for these values, so a plan would fail; do as its message says.
    files:
      main.tf: |
        variable "zones" {}

        resource "terraform_data" "cluster" {
          lifecycle {
            precondition {
              condition     = length(var.zones) > 1
              error_message = "A cluster needs two zones."
            }
          }
        }
      terraform.tfvars: |
        zones = ["a"]
  check-failed:
    meaning: An assertion of a `check` block is false for these values, so a plan would warn; do as its message says.
    files:
      main.tf: |
        variable "backups" {}

        check "backups" {
          assert {
            condition     = var.backups
            error_message = "Backups are off."
          }
        }
      terraform.tfvars: |
        backups = false
  invalid-rule:
    meaning: A rule or condition block is itself wrong; make its condition test a value, and its message a string.
    files:
      main.tf: |
        output "ready" {
          value = true
          precondition {
            condition     = true
            error_message = "Not ready."
          }
        }
  sensitive-output:
    meaning: A root's output would show a sensitive value; set `sensitive = true` on it, or leave the value out.
    files:
      main.tf: |
        variable "password" {
          sensitive = true
        }

        output "login" {
          value = "admin:${var.password}"
        }
  secret-not-allowed:
    meaning: A sensitive or ephemeral value is used where it would be shown, as in an error message or a module's source; leave it out.
    files:
      main.tf: |
        variable "release" {
          default   = "v1"
          const     = true
          sensitive = true
        }
  ephemeral-not-allowed:
    meaning: An ephemeral value goes somewhere that is saved; use a write-only argument, or declare the receiver `ephemeral`.
    files:
      main.tf: |
        variable "token" {
          ephemeral = true
        }

        resource "terraform_data" "login" {
          input = var.token
        }
  deprecated:
    meaning: A provider or module has deprecated this; move to what replaces it before it is removed.
    files:
      main.tf: |
        resource "random_string" "suffix" {
          length = 8
          number = false
        }
  invalid-deprecation:
    meaning: A `deprecated` argument is empty or has no effect here; say what to use instead, or remove it.
    files:
      main.tf: |
        output "address" {
          value      = "10.0.0.1"
          deprecated = "Use the endpoint output."
        }
