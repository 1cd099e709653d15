"""The SQLite club file: its tables, opening it, and the journal behind undo."""
