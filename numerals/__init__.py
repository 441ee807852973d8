"""Compile, check, annotate and benchmark number words."""
