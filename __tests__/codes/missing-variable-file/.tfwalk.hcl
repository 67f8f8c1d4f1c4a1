roots "." {
  deployment {
    var_files = ["envs/prd.tfvars"]
  }
}
