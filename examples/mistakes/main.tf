# Wrong on purpose, to show what tfwalk reports.

terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

variable "stage" {
  type = string

  validation {
    condition     = contains(["dev", "prod"], var.stage)
    error_message = "The stage must be dev or prod."
  }
}

resource "aws_ecr_repository" "api" {
  name                = "api-${var.stage}"
  image_tag_mutabilty = "IMMUTABLE"
}
