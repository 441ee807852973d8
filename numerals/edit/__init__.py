"""A safe round trip of one table through EDICTOR."""
