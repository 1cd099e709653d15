"""The Nights page."""
