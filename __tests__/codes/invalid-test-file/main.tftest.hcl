run "rejects_name" {
  expect_failures = [local.name]
}
