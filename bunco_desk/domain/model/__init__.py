"""The frozen values that describe a club: its rules, nights, ledger entries and seasons."""
