"""Text to tokens and back, and reading sentence pairs from files."""
