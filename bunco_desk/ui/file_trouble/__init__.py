"""This package deals with a club file that is locked, swapped, doubled, damaged or missing."""
