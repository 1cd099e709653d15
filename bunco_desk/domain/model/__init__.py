"""These frozen values describe a club: its rules, nights, ledger entries and seasons."""
