"""Planning results: what may be compared, its statistics, and the HyperTree paper's figures."""
