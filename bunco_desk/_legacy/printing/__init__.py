"""This package keeps the released `Job`, and what took one, as adapters on the documents."""
