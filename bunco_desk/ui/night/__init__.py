"""A night: Door, Play and Prizes."""
