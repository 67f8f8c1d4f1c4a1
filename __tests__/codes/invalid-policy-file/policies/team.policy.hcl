resource_policy "*" "nothing_deleted" {
  operations = ["destroy"]
  enforce { condition = false }
}
