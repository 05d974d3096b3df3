"""The pieces that panels are made of."""
