"""Reading score cards from photos. Only `file_type` may be imported before one is to be read.

telling        whether a file is a photo
pictures       a file's pictures, in grey, within the limits
finding        each card's corner codes
straightening  a card as if it lay flat
ink            what is left of a card without its print, shape by shape
judging        marks and counts from that ink, or a doubt
reader         all of these in turn
"""
