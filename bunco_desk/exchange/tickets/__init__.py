"""Reading ticket lists."""
