title: Getting modules and providers
codes:
  invalid-module-source:
    meaning: The `source` is malformed or leads to no folder; correct it, starting a local path with `./`.
    files:
      main.tf: |
        module "network" {
          source = "./modules/netwrok"
        }
      modules/network/main.tf: |
        variable "cidr" {}
  module-unavailable:
    meaning: A module could not be downloaded, so the run is incomplete; check its address, the credentials and the network.
    files:
      main.tf: |
        module "network" {
          source = "acme/network/aws"
        }
  module-unchecked:
    meaning: A module was left out, since the run is offline or its kind of source needs `init`; run online, or run `init` first.
    files:
      main.tf: |
        module "network" {
          source = "s3::https://s3.example.com/modules/network.zip"
        }
  provider-unavailable:
    meaning: A provider could not be found, downloaded or started, so the run is incomplete; check its `source`, the credentials and the network.
    files:
      main.tf: |
        resource "cloudflare_zone" "main" {}
  plugin-failed:
    meaning: A provider's plugin crashed or hung while it checked a block, so the run is incomplete; run again, or try another version of the provider.
    noExample: It takes a faulty plugin.
  provider-not-allowed:
    meaning: A provider's plugin may not be started, so at most its schema was used; if you trust it, allow it.
    command: validate --allow-provider hashicorp/aws
    files:
      main.tf: |
        resource "random_pet" "name" {}
  provider-offline:
    meaning: The run is offline, so at most the provider's schema was used; run online for its own validators.
    command: validate --offline
    files:
      main.tf: |
        resource "random_pet" "name" {}
  provider-override:
    meaning: The CLI configuration takes a provider from a development folder; remove `dev_overrides` to check against a release.
    files:
      main.tf: |
        resource "random_pet" "name" {}
      ~/.terraformrc: |
        provider_installation {
          dev_overrides {
            "hashicorp/random" = "/opt/mirror/registry.terraform.io/hashicorp/random/3.9.0/linux_amd64"
          }
        }
  no-matching-version:
    meaning: No available version of a provider or module meets the constraints; loosen them.
    files:
      main.tf: |
        terraform {
          required_providers {
            random = { source = "hashicorp/random", version = "~> 30.0" }
          }
        }
  invalid-lock-file:
    meaning: The lock file is malformed; correct it, or delete it and run `init`.
    files:
      main.tf: |
        resource "random_pet" "name" {}
      .terraform.lock.hcl: |
        provider "registry.terraform.io/hashicorp/random" {
          version = "3.9"
        }
  lock-conflict:
    meaning: The locked version of a provider no longer meets the constraints; run `init -upgrade` and commit the lock file.
    files:
      main.tf: |
        terraform {
          required_providers {
            tls = { source = "hashicorp/tls", version = ">= 4.0" }
          }
        }
      .terraform.lock.hcl: |
        provider "registry.terraform.io/hashicorp/tls" {
          version = "3.1.0"
        }
  locked-version-gone:
    meaning: The locked version of a provider is no longer offered; run `init -upgrade` and commit the lock file.
    files:
      main.tf: |
        resource "random_pet" "name" {}
      .terraform.lock.hcl: |
        provider "registry.terraform.io/hashicorp/random" {
          version = "3.0.9"
        }
  lock-hash-mismatch:
    meaning: A provider's package matches no hash in the lock file; lock it for this platform too, and distrust it if it already is.
    files:
      main.tf: |
        resource "random_pet" "name" {}
      .terraform.lock.hcl: |
        provider "registry.terraform.io/hashicorp/random" {
          version = "3.9.0"
          hashes  = ["h1:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU="]
        }
