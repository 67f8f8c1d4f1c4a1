run "reads" {
  assert {
    condition     = local.in_a_test == 2
    error_message = "Not two."
  }
}
