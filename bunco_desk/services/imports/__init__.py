"""These services book what `exchange` has read from a file into the club."""
