"""The Prizes step."""
