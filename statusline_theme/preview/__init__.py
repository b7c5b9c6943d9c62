"""Shows themes outside a host: samples to draw them on, `explain`, warnings, the reference and the gallery."""
