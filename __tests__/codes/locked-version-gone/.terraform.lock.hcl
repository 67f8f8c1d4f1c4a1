provider "registry.terraform.io/hashicorp/random" {
  version = "3.0.9"
}
