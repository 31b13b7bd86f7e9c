"""Many texts: in local processes, or on a cluster."""
