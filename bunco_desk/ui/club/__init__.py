"""This package has the Club page, and the editors that it shares with a night."""
