"""From bare lists to drafts: spelling to sounds, annotation and prediction."""
