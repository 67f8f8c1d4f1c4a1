roots "service/api" {}
