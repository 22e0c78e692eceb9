"""The screens and widgets that the tables of Go Fish and Literature share."""
