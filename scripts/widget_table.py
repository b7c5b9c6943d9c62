"""For docs/importing.md: what each widget of each other tool becomes. `generate.py` calls it."""

from statusline_theme.customize import importers


def widget_table() -> str:
    sections = []
    for importer in importers.every():
        rows = [("Widget or option", "Becomes"), ("---", "---"), *importer.widgets()]
        lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in rows]
        sections.append(f"### {importer.title}\n\n" + "".join(f"| {line} |\n" for line in lines))
    return "\n".join(sections)
