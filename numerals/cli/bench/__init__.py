"""Score segmenters and learners against annotated data."""
