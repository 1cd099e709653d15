"""These rules read players' score cards from a photo, and find a wrong mark on one."""
