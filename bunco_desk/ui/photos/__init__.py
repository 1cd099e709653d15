"""Entering a night from photos of its cards."""
