title: References
codes:
  undeclared-variable:
    meaning: The module has no variable of that name; correct the name, or declare it.
    files:
      main.tf: |
        variable "region" {}

        output "region" {
          value = var.regoin
        }
  undeclared-local:
    meaning: The module has no local value of that name; correct the name, or define it.
    files:
      main.tf: |
        locals {
          prefix = "app"
          name   = "${local.prefx}-web"
        }
  undeclared-resource:
    meaning: The module has no such resource, data source or action; correct the address, or declare it.
    files:
      main.tf: |
        resource "terraform_data" "build" {}

        output "id" {
          value = terraform_data.biuld.id
        }
  undeclared-module:
    meaning: The module has no `module` block of that name; correct the name, or add the block.
    files:
      main.tf: |
        output "vpc_id" {
          value = module.network.vpc_id
        }
  invalid-reference:
    meaning: This does not have the form of a reference; complete it, or put it in quotes if it is text.
    files:
      main.tf: |
        locals {
          environment = production
        }
  misplaced-reference:
    meaning: What this refers to, such as `count`, `each` or `self`, is not known in this place; use it only where it is.
    files:
      main.tf: |
        resource "terraform_data" "worker" {
          input = count.index
        }
  invalid-instance-key:
    meaning: A reference lacks the key of an instance, or has one that it should not; match the block's `count` or `for_each`.
    files:
      main.tf: |
        resource "terraform_data" "worker" {
          count = 2
        }

        output "id" {
          value = terraform_data.worker.id
        }
  unsupported-attribute:
    meaning: The value has no attribute of that name; correct the name, or pick an element first if it is a collection.
    files:
      main.tf: |
        resource "random_id" "suffix" {
          byte_length = 4
        }

        output "suffix" {
          value = random_id.suffix.b64_ur
        }
  cycle:
    meaning: These objects depend on each other in a circle; remove one of the references.
    files:
      main.tf: |
        locals {
          name = "web-${local.tags.env}"
          tags = { env = "prod", name = local.name }
        }
