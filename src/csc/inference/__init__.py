"""`Corrector`, and the scheduler that shares it among requests."""
