stage         = "prod"
database_size = "db.m7g.large"
