"""The window imports a file here: it is chosen, previewed, and its doubts are answered."""
