"""The rules of prizes: who wins each one, how it is paid, and how a night is finished."""
