"""This package has the steps that only a fundraiser has: tickets, supporters, auction, sales."""
