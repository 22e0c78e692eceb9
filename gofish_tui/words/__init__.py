"""The sentences that the screens and line mode both use."""
