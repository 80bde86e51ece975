"""The default coder: counts, neighbours, covariates and text, weighed on held-out evidence."""
