"""Each sheet of the catalogue is a document in one of these modules."""
