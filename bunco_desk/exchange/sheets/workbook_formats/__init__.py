"""Each format of workbook has one module here, which reads it once, with one library.

Its `read_sheets` yields a `Page` for each visible worksheet. Every cell is at its own row and
column, and an error cell holds what the spreadsheet shows, such as `#REF!`. These modules run only
in the child process that `workbook_reader.py` starts.
"""
