"""Sounds: their classes, their spelling, and how sequences of them compare."""
