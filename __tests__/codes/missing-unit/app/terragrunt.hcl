dependency "network" {
  config_path = "../netwrok"
}
