"""Spreadsheets of members, past results and tickets, as people really keep them."""
