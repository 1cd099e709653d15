"""Reading statements from banks and payment apps."""
