"""This package is the window. Its widgets hold frozen values, and no rule of the game."""
