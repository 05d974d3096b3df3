"""Hashes under rotation and other attacks."""
