"""Robust image hashes: the paper's block hash, the disc hash, and the bench that compares them."""
