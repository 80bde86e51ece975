"""From the user's sources to the canonical tables, and from results to where they go."""
