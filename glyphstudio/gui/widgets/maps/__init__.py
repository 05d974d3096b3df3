"""What the sides of the Map panel share."""
