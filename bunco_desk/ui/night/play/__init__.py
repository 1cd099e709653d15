"""This package has the Play step, where seats and results are entered."""
