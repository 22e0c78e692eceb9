"""The widgets on a Go Fish table, and where they go."""
