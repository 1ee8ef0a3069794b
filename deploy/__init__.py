"""Gets models served."""
