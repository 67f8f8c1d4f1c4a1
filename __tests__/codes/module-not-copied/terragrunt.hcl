terraform {
  source = "./modules/app"
}
