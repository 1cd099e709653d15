"""This package enters a night from paper: score cards, table tallies, or only the totals."""
