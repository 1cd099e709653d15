"""The command line does what the window does, through the same services."""
