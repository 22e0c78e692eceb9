"""The widgets. Each paints itself on a canvas, through the Line API."""
