"""A secretary's own sheet is a page that she drew, and is read by what each cell is marked as.

`guessing` makes the first selections, and the secretary's pointing adds more of the same kind.
`marks` paints them on the sheet. From there on nothing knows which were guessed: `placing` finds
each figure's person and heading, `dating` turns headings into days, and `reader` gathers it all.
"""
