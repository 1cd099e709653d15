"""These rules say where the club's money sits, whose it is, and what each payment settles."""
