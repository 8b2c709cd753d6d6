"""The spaCy components, their factories, and the ready pipeline."""
