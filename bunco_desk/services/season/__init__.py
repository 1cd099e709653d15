"""These services plan a season, give its standings and close it."""
