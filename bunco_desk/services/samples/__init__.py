"""These services make the sample club, whose names and results are all invented."""
