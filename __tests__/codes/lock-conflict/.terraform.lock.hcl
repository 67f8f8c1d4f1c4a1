provider "registry.terraform.io/hashicorp/tls" {
  version = "3.1.0"
}
