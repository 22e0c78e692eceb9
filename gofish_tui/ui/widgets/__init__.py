"""The widgets and base classes that screens are built from."""
