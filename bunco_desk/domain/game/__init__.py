"""The rules of play: who sits where, who wins a round, and each player's tally."""
