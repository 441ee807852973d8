"""Scoring inferred arithmetic, bases and predicted words, beside simple baselines."""
