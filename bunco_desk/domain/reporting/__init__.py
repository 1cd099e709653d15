"""This folder works out the treasurer's reports, and what is left to do for a fundraiser."""
