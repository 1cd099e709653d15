"""Settling a statement in the window."""
