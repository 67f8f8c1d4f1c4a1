output "name" {
  # tfwalk:ignore undeclared-variable
  value = var.name
}
