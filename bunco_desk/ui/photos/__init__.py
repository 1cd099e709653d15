"""This package enters a night from photos of its cards. `review` puts its parts together."""
