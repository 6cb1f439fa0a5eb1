"""What exists only for speed. It finds the splits that ``plain.trees.best_split`` finds.

A large tree has tens of thousands of small nodes, and a NumPy call for each would dominate. So a
whole level is searched at once: `columns` puts its objects in order, `scan` prices every cut by
running sums, and `split` picks each node's best. `route` leads many objects to their leaves.
"""
