"""Stored files, users' tables, shipped data, and the error that all of them raise."""
