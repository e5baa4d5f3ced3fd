"""What the pages of results share: where results come from, and how they are shown."""
