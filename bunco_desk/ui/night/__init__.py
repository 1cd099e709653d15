"""This package has the page of one night, and its steps: Door, Play, Prizes and Money."""
