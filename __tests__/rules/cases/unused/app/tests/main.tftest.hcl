run "reads" {
  assert {
    condition     = local.in_its_own_test == 1
    error_message = "Not one."
  }
}
