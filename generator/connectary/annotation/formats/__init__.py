"""One writer for each format of annotation."""
