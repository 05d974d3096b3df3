"""Decks of cards and slides of a secret, on a light table."""
