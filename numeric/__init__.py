"""The numeric layer: it evaluates the symbolic layer's expressions on data."""
