"""What players say at a table, and who may not say anything or be heard."""
