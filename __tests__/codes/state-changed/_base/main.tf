terraform {
  backend "s3" {
    bucket = "shop-states"
    key    = "app.tfstate"
  }
}

resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}
