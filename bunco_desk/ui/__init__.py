"""The window. Widgets hold frozen values, and no rule of the game."""
