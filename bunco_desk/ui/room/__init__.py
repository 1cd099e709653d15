"""The screen for the room, the bell and the countdown."""
