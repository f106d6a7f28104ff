"""Each job done the usual way, as the baseline of `benchmarks.speed`.

Nothing here imports clozebot. Each function imports its own libraries, so that a cold start pays
only for what that job needs.
"""
