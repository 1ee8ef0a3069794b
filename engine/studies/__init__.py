"""Seeded runs and their statistics."""
