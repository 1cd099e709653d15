"""Entering a night from paper."""
