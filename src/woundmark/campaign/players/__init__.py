"""What players may do, and what their log tells."""
