"""These rules say who wins each prize, how it is paid, and how a night is finished."""
