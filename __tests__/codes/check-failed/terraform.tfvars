backups = false
