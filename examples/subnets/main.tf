# Needs no provider, so it can be checked with no network.

variable "network" {
  description = "The address range to divide."
  type        = string

  validation {
    condition     = can(cidrhost(var.network, 0))
    error_message = "The network must be a range such as 10.0.0.0/16."
  }
}

variable "zones" {
  type = list(string)
}

output "subnets" {
  value = { for index, zone in var.zones : zone => cidrsubnet(var.network, 4, index) }
}
