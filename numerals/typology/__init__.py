"""Statistics, bases and other features of numeral systems."""
