"""Fetches networks and runs them on batches."""

import os

# ONNX Runtime's wheels report usage to Microsoft unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
