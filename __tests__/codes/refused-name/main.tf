resource "aws_s3_bucket" "logs" {
  bucket = "acme_access_logs"
}
