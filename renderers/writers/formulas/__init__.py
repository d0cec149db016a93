"""A formula in the notation of each format."""
