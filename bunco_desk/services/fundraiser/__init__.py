"""These services run a fundraiser's tickets, supporters, lots and sales."""
