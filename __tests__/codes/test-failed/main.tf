variable "name" {
  default = "Logs"
}

output "bucket" {
  value = "acme-${var.name}"
}
