provider "aws" {
  alias    = "in"
  for_each = toset(["eu-west-1", "us-east-1"])
  region   = each.key
}

resource "aws_ecr_repository" "api" {
  for_each = toset(["us-east-1", "eu-west-1"])
  provider = aws.in[each.key]
  name     = "api"
}
