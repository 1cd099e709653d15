"""The figures and lines of the treasurer's reports, and what is left to do."""
