"""Starting runs, alone or in batches."""
