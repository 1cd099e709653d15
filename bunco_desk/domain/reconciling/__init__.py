"""These rules compare a bank's or a payment app's statement with the books."""
