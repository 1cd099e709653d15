"""This package settles a bank's or a payment app's statement in the window."""
