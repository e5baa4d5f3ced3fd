"""From runs of any kind to rows, sets, statistics, findings and tables, beside the papers' figures."""
