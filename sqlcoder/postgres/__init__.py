"""PostgreSQL as a warehouse. Rows are copied from it and to it, and all the work stays in DuckDB."""
