"""A yes-or-no question about adverts, from raters' labels to a count with intervals."""
