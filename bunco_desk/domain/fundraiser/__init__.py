"""These are the rules of a fundraiser: its tickets, supporters, lots, wares and letters."""
