resource "random_pet" "name" {
  prefix = var.in_an_override
}
