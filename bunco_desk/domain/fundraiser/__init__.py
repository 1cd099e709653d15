"""The rules of a fundraiser: tickets, supporters, lots, things on sale and letters."""
