"""TiMBL's files and command line."""
