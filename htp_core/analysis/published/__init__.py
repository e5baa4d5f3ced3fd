"""The figures that the two papers publish. None of them is our result."""
