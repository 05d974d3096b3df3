"""What the sides of the Robustness panel share."""
