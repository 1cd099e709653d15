"""The pages that only a fundraiser has: its tickets, supporters, auction and sales."""
