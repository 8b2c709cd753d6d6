"""The networks: their inputs, and running them."""
