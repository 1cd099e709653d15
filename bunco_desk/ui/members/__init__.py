"""This package has the Members page, with each person's profile and forms."""
