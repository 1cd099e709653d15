"""This package has the Standings page, and the forms that edit and close a season."""
