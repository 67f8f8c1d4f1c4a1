title: Blocks and arguments
codes:
  unsupported-argument:
    meaning: This block has no argument of that name; correct the name, or remove the argument.
    files:
      main.tf: |
        resource "random_pet" "name" {
          seperator = "-"
        }
  unsupported-block:
    meaning: No block of that type can stand here; correct the type, or write it as an argument if it is one.
    files:
      main.tf: |
        resource "random_pet" "name" {
          keepers {
            version = 1
          }
        }
  missing-argument:
    meaning: A required argument is not set; add it.
    files:
      main.tf: |
        resource "random_id" "suffix" {
          prefix = "logs-"
        }
  missing-block:
    meaning: A required nested block is absent, or there are too few; add one.
    files:
      main.tf: |
        resource "aws_s3_bucket_versioning" "logs" {
          bucket = "logs"
        }
  duplicate-argument:
    meaning: An argument is set twice in one block; keep one.
    files:
      main.tf: |
        variable "size" {
          default = 1
          default = 2
        }
  duplicate-block:
    meaning: There are more blocks of this type than are allowed here; merge them.
    files:
      main.tf: |
        resource "terraform_data" "job" {
          lifecycle { prevent_destroy = true }
          lifecycle { create_before_destroy = true }
        }
  duplicate-declaration:
    meaning: Two things of one kind have the same name in a module; rename or remove one.
    files:
      main.tf: |
        variable "region" {}
      variables.tf: |
        variable "region" {}
  invalid-labels:
    meaning: A block has too few or too many labels; give it those that the message lists.
    files:
      main.tf: |
        resource "terraform_data" {}
  invalid-name:
    meaning: This name is malformed or reserved; choose another.
    files:
      main.tf: |
        variable "2nd_region" {}
  invalid-keyword:
    meaning: This argument takes one of a few bare words; write one of them.
    files:
      main.tf: |
        resource "terraform_data" "job" {
          provisioner "local-exec" {
            command    = "make"
            on_failure = continu
          }
        }
  invalid-dynamic-block:
    meaning: A `dynamic` block is malformed; give it a collection in `for_each` and one `content` block.
    files:
      main.tf: |
        resource "aws_security_group" "web" {
          dynamic "ingress" {
            for_each = [80, 443]
          }
        }
  invalid-override:
    meaning: An override file changes something that is not declared or cannot be overridden; correct the name, or move it to an ordinary file.
    files:
      main.tf: |
        variable "region" {}
      override.tf: |
        variable "regoin" {
          default = "eu-west-1"
        }
  deprecated-syntax:
    meaning: This is an older way to write it, which still works; use the form that the message gives.
    files:
      main.tf: |
        resource "terraform_data" "job" {
          lifecycle {
            ignore_changes = ["input"]
          }
        }
