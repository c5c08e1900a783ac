"""Files, folders and web pages in, documents out."""
