"""Each fault is detected once, here. The score, the reasons and the checks read the result."""
