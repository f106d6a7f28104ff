"""The worker process that runs the models."""
