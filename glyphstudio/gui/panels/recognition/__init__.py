"""Training and measuring recognisers."""
