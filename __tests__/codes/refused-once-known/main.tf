resource "random_uuid" "suffix" {}

resource "aws_lb_target_group" "web" {
  name        = "web-${random_uuid.suffix.result}"
  target_type = "lambda"
}
