removed {
  from = terraform_data.old
}
