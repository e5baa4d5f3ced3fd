"""Each tab of the pages of results, as one plain function from a selection of runs to all that the tab shows."""
