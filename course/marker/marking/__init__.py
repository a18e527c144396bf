"""What mark.py does before, during and after a run of nbgrader."""
