"""From a result to totals by code: the correction, the cells of a table, and their intervals."""
