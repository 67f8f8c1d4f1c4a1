run "names_the_bucket" {
  assert {
    condition     = output.bucket == "acme-logs"
    error_message = "A bucket's name is in lower case."
  }
}
