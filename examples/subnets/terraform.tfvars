network = "10.0.0.0/16"
zones   = ["a", "b", "c"]
