"""Learning atoms, and taking characters apart with them."""
