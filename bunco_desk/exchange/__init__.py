"""This package reads and writes other files: night files, spreadsheets, statements and photos."""
