size = "m5.24xlarge"
