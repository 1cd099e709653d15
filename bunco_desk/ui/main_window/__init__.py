"""The main window around the pages: its sidebar, footer, menus and welcome page."""
