output "name" {
  value = "api"
}
