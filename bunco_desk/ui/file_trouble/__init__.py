"""What the window does when the club file is locked, swapped, doubled, damaged or missing."""
