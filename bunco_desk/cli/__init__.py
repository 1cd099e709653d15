"""The command line. It does what the window does, through the same services."""
