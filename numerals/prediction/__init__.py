"""Writing the words that a list lacks, by analogy with those that it has."""
