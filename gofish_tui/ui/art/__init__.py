"""Drawing that needs no running app: colours, the canvas, cards and charts."""
