"""This package has the Prizes step, where a night's prizes are decided and paid."""
