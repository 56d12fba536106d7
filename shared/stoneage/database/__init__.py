"""The only layer that speaks SQL: SQLite or PostgreSQL, through SQLAlchemy."""
