"""This package reads spreadsheets of members, results and tickets, as people really keep them.

A file passes through three steps, and the preview lets the secretary change the second:

    loading.py  turns its bytes into a `RawSheet` of text cells
    layout.py   finds each sheet's header, kind and columns, and gives a `Plan`
    reading.py  has the kind's reader follow the plan, and gives a `Reading`
"""
