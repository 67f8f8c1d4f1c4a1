title: Files and syntax
codes:
  syntax-error:
    meaning: The text breaks the grammar of HCL or JSON here; mend the first such error in a block first.
    files:
      main.tf: |
        locals {
          ports = [80 443]
        }
  invalid-encoding:
    meaning: The file is not UTF-8; save it as UTF-8.
    encoding: utf16le
    files:
      main.tf: |
        variable "region" {}
  unreadable-file:
    meaning: A file or folder of the configuration cannot be read; check its path, its permissions and any link to it.
    files:
      main.tf: |
        variable "region" {}
      main.tftest.hcl: |
        mock_provider "aws" {
          source = "./mocks"
        }
  no-configuration:
    meaning: One of several folders that were named holds no configuration; correct its path, or leave it out.
    command: validate network docs
    files:
      network/main.tf: |
        variable "region" {}
      docs/notes.txt: |
        Nothing to check.
  limit-exceeded:
    meaning: Something is larger than tfwalk takes, so it was checked in part or not at all; make it smaller or split it.
    files:
      main.tf: |
        resource "terraform_data" "worker" {
          count = 1000000
        }
