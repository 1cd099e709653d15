"""This package has the Money page, and the money forms and lists that a night also uses."""
