"""This package reads score cards from photos. Import only `file_type` until one is to be read.

file_type      tells whether a file is a photo
pictures       gives a file's pictures, in grey, within the limits
finding        finds each card's corner codes
straightening  makes a card look as if it lay flat
ink            measures what is left of a card without its print, shape by shape
blemishes      finds the stains and creases, which are not ink
forms          describes the strokes of a mark, so that marks can be compared
totals         looks for ink in the boxes for totals
habits         learns how a player marks, from the whole card
judging        makes marks and counts of that ink, or a doubt
causes         names what made a photo hard to read
reader         does all of these in turn
grids          has the arithmetic on pixels that they share
"""
