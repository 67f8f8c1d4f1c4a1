generate "provider" {
  path      = "main.tf"
  if_exists = "error"
  contents  = ""
}
