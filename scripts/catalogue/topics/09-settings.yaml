title: Settings and test files
codes:
  unsupported-version:
    meaning: "`required_version` excludes the version in use, or contradicts another module's; change one of them."
    command: validate --terraform-version 1.5.7
    files:
      main.tf: |
        terraform {
          required_version = ">= 1.9"
        }
  invalid-version-constraint:
    meaning: This is not a version constraint; write one such as `"~> 1.2"`.
    files:
      main.tf: |
        terraform {
          required_version = "^1.9"
        }
  unsupported-language:
    meaning: The module asks for an experiment or an edition of the language that no release has; remove the argument.
    files:
      main.tf: |
        terraform {
          experiments = [module_variable_optional_attrs]
        }
  invalid-backend:
    meaning: The backend does not exist, or stands beside a `cloud` block; keep one valid place for the state.
    files:
      main.tf: |
        terraform {
          backend "azurem" {}
        }
  ignored-backend:
    meaning: A called module has a backend, which has no effect; remove it unless the module is also a root (OpenTofu only).
    files:
      main.tofu: |
        module "network" {
          source = "./network"
        }
      network/main.tofu: |
        terraform {
          backend "local" {}
        }
  invalid-test-file:
    meaning: A test file breaks a rule of the test language; correct it as the message says, or leave tests out with `--no-tests`.
    files:
      main.tf: |
        locals {
          name = "web"
        }
      main.tftest.hcl: |
        run "rejects_name" {
          expect_failures = [local.name]
        }
  unused-test-override:
    meaning: A test overrides something that the configuration does not have; correct the target, or remove the block.
    files:
      main.tf: |
        resource "terraform_data" "build" {}
      main.tftest.hcl: |
        override_resource {
          target = terraform_data.deploy
        }

        run "plan" {}
