stage         = "dev"
database_size = "db.t4g.micro"
