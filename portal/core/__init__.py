"""What every app needs: jobs, commands, and reading tables."""
