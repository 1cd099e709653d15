"""These services account for the money: reports, cash counts and checks of the file."""
