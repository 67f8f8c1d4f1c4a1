override_resource {
  target = terraform_data.deploy
}

run "plan" {}
