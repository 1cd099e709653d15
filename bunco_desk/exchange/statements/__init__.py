"""This package reads statements from banks and payment apps."""
