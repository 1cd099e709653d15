"""These services look after the club as a whole: its file, its backups and its people."""
