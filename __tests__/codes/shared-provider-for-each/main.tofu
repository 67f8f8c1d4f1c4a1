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
