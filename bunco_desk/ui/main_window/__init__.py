"""This package has the main window around the pages: its sidebar, footer, menus and welcome."""
