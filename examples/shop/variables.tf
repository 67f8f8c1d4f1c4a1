variable "stage" {
  type = string
}

variable "database_size" {
  type = string

  validation {
    condition     = startswith(var.database_size, "db.")
    error_message = "A database's size starts with \"db.\"."
  }
}
