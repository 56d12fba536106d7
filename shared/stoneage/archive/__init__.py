"""Ended games as files, in a folder or in S3."""
