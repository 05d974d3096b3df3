"""Characters put together from the components of real ones."""
