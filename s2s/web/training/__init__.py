"""What lies behind the Train tab: visitors' own pairs and models, and the process that trains."""
