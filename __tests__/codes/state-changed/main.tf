terraform {
  backend "s3" {
    bucket = "shop-states"
    key    = "shop/app.tfstate"
  }
}

resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}
