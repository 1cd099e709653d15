"""This package draws the club's sheets, in a theme, on a printer, in a PDF or on the screen.

catalogue     lists every sheet, with the options that it takes
options       says how an option is asked for; `flags` puts that on the command line
document      says what every sheet is: facts that are read once, and pages drawn from them
stationery    holds what all sheets share, such as the theme and the paper
gathering     holds who plays, by which rules and for what, for the sheets of a game
night_season  finds the season and the standings that go with a night
sheets/       has the documents themselves
picture       draws a night's winners for the group chat
rules_text    puts the house rules into sentences
wrapping      runs a report's long line on over several rows
themes        reads the themes' files
canvas        draws text and artwork; `layout` and `tables` build pages from those
large_print   keeps a sheet's type at 16 points or more
output        puts the pages on a printer or in a PDF
"""
