"""Makes the expert's weights by playing against a mixed pool. Needs numpy, the ``tune`` extra."""
