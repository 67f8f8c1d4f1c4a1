title: Providers
codes:
  unknown-resource-type:
    meaning: This version of the provider has no such type; correct the name, the kind of block or the version.
    files:
      main.tf: |
        resource "random_pasword" "admin" {
          length = 20
        }
  provider-validation:
    meaning: The provider or provisioner itself rejects this configuration, in its own words; change the value as it says.
    files:
      main.tf: |
        resource "tls_private_key" "deploy" {
          algorithm = "DSA"
        }
  provider-warning:
    meaning: The provider accepts this configuration but warns of it, in its own words; follow its advice.
    files:
      main.tf: |
        resource "aws_s3_bucket_lifecycle_configuration" "logs" {
          bucket = "logs"
          rule {
            id     = "expire"
            status = "Enabled"
            filter {
              prefix                = "app/"
              object_size_less_than = 100
            }
          }
        }
  undeclared-provider:
    meaning: No provider configuration has this alias; correct it, add the `provider` block, or pass it to the module.
    files:
      main.tf: |
        provider "random" {
          alias = "west"
        }

        resource "random_pet" "name" {
          provider = random.wets
        }
  invalid-provider-reference:
    meaning: This does not name a provider configuration; write `NAME` or `NAME.ALIAS`, with a key only if that has `for_each`.
    files:
      main.tf: |
        resource "random_pet" "name" {
          provider = provider.random.west
        }
  invalid-provider-requirement:
    meaning: An entry of `required_providers` is malformed or misplaced; give it a `source` and a `version` inside the `terraform` block.
    files:
      main.tf: |
        terraform {
          required_providers {
            random = { source = "hashicorp/random", verison = "~> 3.0" }
          }
        }
  invalid-provider-passing:
    meaning: The providers that a module is given do not fit those that it declares or configures; make `providers` and its `required_providers` agree.
    files:
      main.tf: |
        module "replica" {
          source = "./replica"
        }
      replica/main.tf: |
        terraform {
          required_providers {
            random = {
              source                = "hashicorp/random"
              configuration_aliases = [random.west]
            }
          }
        }
  provider-not-passed-on:
    meaning: A called module hands on a provider that it is not explicitly given; pass it in `providers`.
    files:
      main.tf: |
        terraform {
          required_providers {
            tls = { source = "hashicorp/tls" }
          }
        }

        module "app" {
          source    = "./app"
          providers = { tls = tls }
        }
      app/main.tf: |
        terraform {
          required_providers {
            random = { source = "hashicorp/random" }
            tls    = { source = "hashicorp/tls" }
          }
        }

        module "name" {
          source    = "./name"
          providers = { random = random }
        }
      app/name/main.tf: |
        terraform {
          required_providers {
            random = { source = "hashicorp/random" }
          }
        }
  ambiguous-provider-name:
    meaning: A provider has two local names, or is passed under a name that is not declared; declare it once in `required_providers`.
    files:
      main.tf: |
        terraform {
          required_providers {
            random = { source = "hashicorp/random" }
            dice   = { source = "hashicorp/random" }
          }
        }
  shared-provider-for-each:
    meaning: A provider and its user repeat over the same collection, so an instance could never be destroyed; give the provider its own (OpenTofu only).
    files:
      main.tofu: |
        variable "regions" {
          default = { west = "eu-west-1" }
        }

        provider "random" {
          alias    = "in"
          for_each = var.regions
        }

        resource "random_pet" "name" {
          for_each = var.regions
          provider = random.in[each.key]
        }
