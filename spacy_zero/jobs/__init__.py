"""Running the pipeline over files: reading, processes and Ray."""
