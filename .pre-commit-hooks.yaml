- id: tfwalk
  name: tfwalk validate
  description: Validates every Terraform and OpenTofu root in the repository.
  language: node
  entry: tfwalk validate --recursive
  files: '\.(tf|tofu|tfvars)(\.json)?$|\.(tftest|tofutest)\.(hcl|json)$|\.terraform\.lock\.hcl$|\.tftpl$'
  # A change to one file can break a root in another folder.
  pass_filenames: false
