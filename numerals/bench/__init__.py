"""Scores, runs and result tables."""
