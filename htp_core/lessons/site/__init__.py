"""The lessons and a gallery of runs as static files, for a web space or a memory stick."""
