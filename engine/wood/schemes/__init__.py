"""One module for each scheme.

`check` refuses a scheme by day, or says how many pebbles it holds. At dusk `carry_out` does it,
and `come_due` settles whatever has waited for a legend or a date. `planning` serves them all.
"""
