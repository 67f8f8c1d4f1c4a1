disk = { size = 20, encrypt = true }
