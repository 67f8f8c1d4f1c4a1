roots "." {
  deployment {
    var_files = "prod.tfvars"
  }
}
