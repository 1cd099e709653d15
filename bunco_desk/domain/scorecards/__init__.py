"""The rules for players' score cards: reading them from a photo, and finding a wrong mark."""
