"""What the Monte Carlo tree searches, RAP and LATS, have in common."""
