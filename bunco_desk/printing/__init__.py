"""Sheets and themes, drawn to a printer, a PDF or the screen."""
