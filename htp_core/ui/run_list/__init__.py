"""The Runs page: its entries, filters and table, what is done with ticked runs, and uploads."""
