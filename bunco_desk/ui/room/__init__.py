"""This package has the big screen for the room, the bell and the countdown."""
