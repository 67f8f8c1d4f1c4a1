provider "registry.terraform.io/hashicorp/random" {
  version = "3.9.0"
  hashes  = ["h1:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU="]
}
