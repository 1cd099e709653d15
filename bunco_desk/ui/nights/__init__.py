"""The Nights page lists the club's nights so far, and plans those ahead."""
