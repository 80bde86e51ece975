"""Runs, prints or folds chains of SQL steps. Only `kept_steps` knows of postings."""
