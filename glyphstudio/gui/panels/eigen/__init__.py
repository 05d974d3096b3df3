"""Principal components, and characters made from them."""
