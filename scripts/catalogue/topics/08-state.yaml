title: Imports, moves and removals
codes:
  invalid-address:
    meaning: This is not an address of the kind that the block needs; write that of a managed resource or a module.
    files:
      main.tf: |
        moved {
          from = terraform_data.network
          to   = module.network
        }
  invalid-import:
    meaning: An `import` block is malformed, repeated or misplaced; give each target one block, with an `id` or an `identity`.
    files:
      main.tf: |
        resource "terraform_data" "job" {}

        import {
          to = terraform_data.job
        }
  missing-import-target:
    meaning: Nothing declares the object to import into; correct the address, or add the `resource` block.
    files:
      main.tf: |
        resource "terraform_data" "build" {}

        import {
          to = terraform_data.biuld
          id = "1234"
        }
  conflicting-move:
    meaning: A `moved` or `removed` block contradicts another, or the configuration; remove whichever is no longer true.
    files:
      main.tf: |
        resource "terraform_data" "old" {}
        resource "terraform_data" "new" {}

        moved {
          from = terraform_data.old
          to   = terraform_data.new
        }
  unclear-removal:
    meaning: A `removed` block does not say whether it destroys, or has provisioners that never run; set `destroy` in its `lifecycle` (OpenTofu only).
    files:
      main.tofu: |
        removed {
          from = terraform_data.old
        }
