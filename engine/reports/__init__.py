"""Results as a teacher takes them away: a chart, a gradebook and a page."""
