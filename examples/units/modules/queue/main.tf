variable "name" {
  type = string
}

resource "terraform_data" "queue" {
  triggers_replace = var.name
}

resource "terraform_data" "alarm" {
  input = "queue is too long"
}
