title: Expressions and functions
codes:
  wrong-type:
    meaning: The value does not convert to the type that is needed here; change the value, or the declared type.
    files:
      main.tf: |
        resource "random_id" "suffix" {
          byte_length = "four"
        }
  null-value:
    meaning: The value is null where something has to be read from it; test for null, or give a fallback.
    files:
      main.tf: |
        locals {
          proxy = null
          host  = local.proxy.host
        }
  invalid-index:
    meaning: The collection has no element at that key or position; correct it, or use `lookup()` or `try()`.
    files:
      main.tf: |
        locals {
          zones = ["a", "b"]
          third = local.zones[2]
        }
  invalid-key:
    meaning: The key of an object is ambiguous or is not a string; quote it, or put an expression in parentheses.
    files:
      main.tf: |
        variable "team" {}

        locals {
          owners = { var.team = "web" }
        }
  duplicate-key:
    meaning: Two elements of an object have the same key; make the keys differ, or group the values with `...`.
    files:
      main.tf: |
        locals {
          by_letter = { for name in ["web", "worker"] : substr(name, 0, 1) => name }
        }
  invalid-operand:
    meaning: The operator cannot work on this value; convert it, or use a template to join strings.
    files:
      main.tf: |
        locals {
          name = "web-" + 1
        }
  invalid-condition:
    meaning: A condition is neither true nor false; compare the value with something.
    files:
      main.tf: |
        locals {
          replicas = 3
          mode     = local.replicas ? "cluster" : "off"
        }
  inconsistent-types:
    meaning: The two results of a conditional share no type; give them the same shape.
    files:
      main.tf: |
        variable "spread" {}

        locals {
          zones = var.spread ? ["a", "b"] : "a"
        }
  invalid-interpolation:
    meaning: A null or a collection is put into a string; pick one element, or use `join()` or `jsonencode()`.
    files:
      main.tf: |
        locals {
          zones = ["a", "b"]
          label = "zones: ${local.zones}"
        }
  not-constant:
    meaning: This value is needed before anything is planned; build it only from what is known then, or write it out.
    files:
      main.tf: |
        variable "size" {
          default = max(1, 2)
        }
  invalid-static-expression:
    meaning: This argument is read as it is written and never evaluated; write the plain list, map or reference.
    files:
      main.tf: |
        resource "terraform_data" "build" {}

        resource "terraform_data" "deploy" {
          depends_on = terraform_data.build
        }
  unknown-function:
    meaning: There is no such function in this dialect or provider; correct the name, or require the provider.
    files:
      main.tf: |
        locals {
          size = lenght(["a", "b"])
        }
  invalid-function-argument:
    meaning: A function is given too few arguments, too many, or one that it cannot take; correct the call.
    files:
      main.tf: |
        locals {
          name = upper(["web"])
        }
  function-failed:
    meaning: A function fails on these values; the message gives its reason.
    files:
      main.tf: |
        locals {
          subnet = cidrsubnet("10.0.0.0/24", 2, 4)
        }
