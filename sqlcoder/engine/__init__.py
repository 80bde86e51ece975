"""Runs, prints or folds chains of SQL steps. It knows nothing of postings."""
