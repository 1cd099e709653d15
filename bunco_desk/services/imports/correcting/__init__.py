"""A night file is taken as a correction of the club's night here.

A file does not say when it was written. A stand-in's corrected file and an export from last week
look alike, so the file decides what was played, and the club's own past decides the money: nothing
that the club has already had is recorded again, and nothing that it did since is undone.
"""
