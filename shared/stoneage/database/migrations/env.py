"""Alembic runs this file, with the connection that `database/schema.py` gives it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
