"""Pretrained networks, fetched once and run in 8-bit integers on the CPU."""
