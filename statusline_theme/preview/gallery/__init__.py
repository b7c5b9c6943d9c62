"""Lines drawn for a browser: SVG pictures, and the gallery page."""
