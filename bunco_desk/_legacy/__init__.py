"""Released code that the app itself no longer uses, kept for outside programs.

Only the two tables in `bunco_desk/_old_names/` name this package. Where it can be, a function
here is a thin adapter on whatever replaced it.
"""
