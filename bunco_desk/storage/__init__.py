"""This package keeps a club in one SQLite file, with its backups and the journal for undo."""
