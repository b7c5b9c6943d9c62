"""From a compiled theme and fields to rows of styled text."""
