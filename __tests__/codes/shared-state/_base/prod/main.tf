terraform {
  backend "s3" {
    bucket = "shop-states"
    key    = "prod.tfstate"
  }
}
