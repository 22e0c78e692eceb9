"""Drawing that needs no running app: colours, pictures, cards, the sea and charts."""
