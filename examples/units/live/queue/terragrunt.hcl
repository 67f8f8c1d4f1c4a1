include "root" {
  path   = find_in_parent_folders("root.hcl")
  expose = true
}

terraform {
  source = "../../modules//queue"
}

inputs = {
  name = "orders-${include.root.locals.stage}"
}
