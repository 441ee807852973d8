"""Compile, check, annotate and describe number words."""
