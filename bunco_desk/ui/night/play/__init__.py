"""The Play step: seats and results."""
