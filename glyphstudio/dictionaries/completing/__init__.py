"""All the characters of a set from a few that were written: which to write, and making the rest."""
