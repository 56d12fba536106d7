"""People with accounts, as far as games need them: sessions and seats."""
