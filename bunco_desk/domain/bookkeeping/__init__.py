"""The rules of the books: where money sits, whose it is, and what each payment settles."""
