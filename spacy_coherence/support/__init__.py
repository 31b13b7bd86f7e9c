"""What every layer needs: errors, files, weights, processes and optional dependencies."""
