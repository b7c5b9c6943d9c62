// Paints fitted rows as preview/gallery/svg.py does: on cells 10 wide and 20 high, whatever the font makes of a character.

const CELL = { width: 10, height: 20, baseline: 15.5 };

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

const SHAPES = new Map(
  Object.entries(data.shapes).map(([text, shape]) => {
    const drawn = svgElement("g", { class: shape.block ? "block" : "" });
    drawn.innerHTML = shape.svg; // our own table of shapes, never a theme's text
    return [text, { ...shape, drawn }];
  }),
);

function cssColor(shade, otherwise) {
  if (shade === null) return otherwise;
  return isTerminalsOwn(shade) ? `var(--ansi${shade})` : `rgb(${rgbOf(shade)})`;
}

// Elements for the run: shapes, or parts of the row's one text. A text for each would be slow to lay out.
function paintRun({ text, cells, count }, x) {
  const [shape, step] = [SHAPES.get(text), cells * CELL.width];
  const places = (length) => Array.from({ length }, (_, index) => x + index * step);
  const written = (kind, x) => Object.assign(svgElement("tspan", { class: kind, x }), { textContent: text });
  if (isAscii(text)) return [written("ascii", x)];
  if (!shape) return places(count).map((left) => written("glyph", left + step / 2));
  if (shape.sketch && nerdFont) return places(count).map((left) => written("icon", left));
  const repeats = shape.stretches ? count : 1;
  return places(count / repeats).map((left) => {
    const drawn = shape.drawn.cloneNode(true);
    drawn.setAttribute("transform", `translate(${left}) scale(${cells * repeats} 1)`);
    drawn.dataset.text = text.repeat(repeats);
    return drawn;
  });
}

function paintRow(spans, palette, width, showsLinks) {
  const viewBox = `0 0 ${width * CELL.width} ${CELL.height}`;
  const row = svgElement("svg", { class: "row", viewBox, "aria-hidden": true });
  // Every fill lies beneath all the text, since an icon may reach into the next cell.
  const fills = row.appendChild(svgElement("g", { class: "fills" }));
  const words = row.appendChild(svgElement("text", { y: CELL.baseline }));
  let [x, lastFill] = [0, null];
  for (const { runs, style, link } of spans.filter(({ runs }) => runs.length)) {
    const colors = [cssColor(palette.resolve(style[0]), "var(--ink)"), cssColor(palette.resolve(style[1]), null)];
    const [ink, fill] = style[2] & REVERSE ? [colors[1] ?? "var(--screen)", colors[0]] : colors;
    const attributes = style[2] ? data.attributes.filter((name) => style[2] & attribute(name)) : [];
    if (fill && fill !== lastFill) fills.appendChild(svgElement("rect", { x, height: CELL.height })).style.fill = fill;
    for (const run of runs) {
      for (const mark of paintRun(run, x)) {
        mark.style.color = ink;
        mark.classList.add("run", ...attributes);
        if (link && showsLinks) mark.append(Object.assign(svgElement("title", {}), { textContent: link }));
        (mark.tagName === "tspan" ? words : row).append(mark);
      }
      x += run.cells * run.count * CELL.width;
    }
    if (fill) fills.lastChild.setAttribute("width", x - fills.lastChild.getAttribute("x"));
    lastFill = fill;
  }
  return row;
}
