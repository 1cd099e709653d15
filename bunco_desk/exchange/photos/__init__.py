"""This package reads score cards from photos. Import only `file_type` until one is to be read.

file_type      tells whether a file is a photo
pictures       gives a file's pictures, in grey, within the limits
finding        finds each card's corner codes
straightening  makes a card look as if it lay flat
ink            measures what is left of a card without its print, shape by shape
judging        makes marks and counts of that ink, or a doubt
reader         does all of these in turn
grids          has the arithmetic on pixels that they share
"""
