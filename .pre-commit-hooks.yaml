- id: tfwalk
  name: tfwalk validate
  description: Validates the Terraform and OpenTofu deployments that the staged changes can affect.
  language: node
  entry: tfwalk validate --recursive --staged
  # A root can read a file of any kind, and pre-commit does not pass on the files that a commit deletes.
  always_run: true
  pass_filenames: false
- id: tfwalk-fmt
  name: tfwalk fmt
  description: Formats the staged Terraform and OpenTofu files as terraform fmt does.
  language: node
  entry: tfwalk fmt --
  files: \.(tf|tofu|tfvars|(tftest|tofutest|tfmock|tfquery)\.hcl)$
  exclude: (^|/)\.terraform/
