terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "6.46.0"
    }
  }
}

provider "aws" {
  region = "eu-west-1"
}

resource "aws_db_instance" "orders" {
  identifier                  = "orders-${var.stage}"
  engine                      = "postgres"
  instance_class              = var.database_size
  allocated_storage           = 50
  storage_encrypted           = false
  username                    = "shop"
  manage_master_user_password = true
}

resource "aws_s3_bucket" "reports" {
  bucket = "shop-reports-${var.stage}"
}

resource "aws_iam_policy" "ci" {
  name = "ci-${var.stage}"
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = "s3:GetObject"
      Resource = "arn:aws:s3:::shop-builds/*"
    }]
  })
}
