"""The passages to show."""
