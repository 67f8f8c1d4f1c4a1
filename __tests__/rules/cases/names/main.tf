variable "unknown" {
  type = string
}

resource "random_id" "four" {
  byte_length = 4
}
resource "random_string" "any" {
  length = 8
}

resource "aws_s3_bucket" "underscore" {
  bucket = "acme_logs" # want refused-name: "acme_logs". The name may have only a-z, 0-9, "." and "-".
}
resource "aws_s3_bucket" "dotted" {
  bucket = "logs.acme.example"
}
resource "aws_s3_bucket" "partly_unknown" {
  bucket = "${var.unknown}-Logs" # want refused-name: this name
}
resource "aws_s3_bucket" "unknown_ends" {
  bucket = "${var.unknown}-${var.unknown}"
}
resource "aws_s3_bucket" "empty_part" {
  bucket = "acme-" # want refused-name: may not start or end
}
resource "aws_s3_bucket" "ignored" {
  bucket = "Legacy_Logs"
  lifecycle {
    ignore_changes = [bucket]
  }
}
resource "aws_s3_bucket" "imported" {
  bucket = "Legacy_Site"
}
import {
  to = aws_s3_bucket.imported
  id = "Legacy_Site"
}
resource "aws_s3_bucket" "random_characters" {
  bucket = "acme-${random_string.any.result}"
}
resource "aws_s3_bucket" "surely_upper" {
  bucket = upper("a-${random_id.four.hex}") # want refused-name: may have only
}
provider "aws" {
  alias = "minio"
  endpoints {
    s3 = "http://localhost:9000"
  }
}
resource "aws_s3_bucket" "elsewhere" {
  bucket   = "Other_Service"
  provider = aws.minio
}
resource "aws_ecr_repository" "capital" {
  name = "shop/BackOffice" # want refused-name: may have only a-z
}
resource "aws_ecr_repository" "empty_segment" {
  name = "shop//api" # want refused-name: only between letters or digits
}
resource "aws_ecr_repository" "good" {
  name = "shop/back--office__v1.2"
}
resource "aws_iam_user" "at_the_limit" {
  name = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa${random_id.four.hex}"
}
resource "aws_iam_user" "past_the_limit" {
  name = "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb${random_id.four.hex}" # want refused-name: at most 64 characters. This one has 65 characters.
}
resource "aws_iam_user" "long_whatever_follows" {
  name = "ccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc${var.unknown}" # want refused-name: This one has at least 65 characters.
}
resource "aws_ssm_parameter" "relative" {
  name  = "app/port" # want refused-name: must start with "/"
  type  = "String"
  value = "x"
}
resource "aws_ssm_parameter" "reserved" {
  name  = "/aws/port" # want refused-name: "aws" or "ssm"
  type  = "String"
  value = "x"
}
resource "aws_ssm_parameter" "unknown_start" {
  name  = "${var.unknown}/port"
  type  = "String"
  value = "x"
}
resource "aws_ssm_parameter" "padded" {
  name  = " /app/port "
  type  = "String"
  value = "x"
}
resource "aws_sqs_queue" "long" {
  name = "jobs-${sha512(var.unknown)}" # want refused-name: at most 80
}
resource "aws_security_group" "apostrophe" {
  name = "Bob's servers" # want refused-name: may have only
}
resource "aws_security_group" "good" {
  name = "Web [public] (eu) #1"
}

resource "google_compute_global_address" "underscore" {
  name = "web_ip" # want refused-name: may have only a-z
}
resource "google_compute_global_address" "random_start" {
  name = random_id.four.hex
}
resource "google_storage_bucket" "reserved" {
  name     = "acme-google-logs" # want refused-name: "google"
  location = "EU"
}
resource "google_storage_bucket" "good" {
  name     = "acme_logs"
  location = "EU"
}
resource "google_pubsub_topic" "digit" {
  name = "1st" # want refused-name: must start with
}
resource "google_pubsub_topic" "path" {
  name = "projects/acme/topics/jobs"
}

provider "azurerm" {
  features {}
}
resource "azurerm_network_security_group" "space" {
  name                = "web servers" # want refused-name: may have only letters
  resource_group_name = "acme"
  location            = "westeurope"
}
resource "azurerm_network_security_group" "good" {
  name                = "_Web.servers-1_"
  resource_group_name = "acme"
  location            = "westeurope"
}
