"""These services write in the club's books, and answer questions about its money."""
