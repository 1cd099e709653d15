"""The game as frozen values and pure functions. No Qt, no database."""
