"""Shared widgets and the style."""
