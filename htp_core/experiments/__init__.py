"""Starting runs, alone or in batches, and the statistics over them."""
