"""Speed, as ratios within one run. docs/performance.md has the figures and the method."""
