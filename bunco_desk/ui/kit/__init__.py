"""This package holds the widgets that all pages share, and the look that they are drawn in."""
