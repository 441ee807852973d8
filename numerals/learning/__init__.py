"""From words to a grammar: search, fitted priors, doubt, and what to ask next."""
