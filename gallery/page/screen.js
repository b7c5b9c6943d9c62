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

// A style as a terminal shows it: its ink and its fill in CSS, and the names of its attributes.
function terminalPaint([ink, fill, on], palette, host) {
  const usualInk = host.greysText ? "var(--host-grey)" : "var(--ink)";
  const colors = [cssColor(palette.resolve(ink), usualInk), cssColor(palette.resolve(fill), null)];
  const attributes = on ? data.attributes.filter((name) => on & attribute(name)) : [];
  return on & REVERSE ? [colors[1] ?? "var(--screen)", colors[0], attributes] : [...colors, attributes];
}

// The same on Codex, which has no dim, bright or reversed text. It mirrors drawing/codex_tree.py.
function codexPaint([ink, fill, on], palette) {
  const [grey, brightBlue] = [[128, 128, 128], 12];
  const nearest = (color) => {
    const shade = palette.resolve(color);
    if (shade === BRIGHT_BLACK) return grey;
    if (shade === brightBlue) return rgbOf(shade);
    return shade !== null && isTerminalsOwn(shade) ? shade % 8 : shade;
  };
  const colors = on & REVERSE ? [fill ?? ["ink", ["fill", ink]], ["fill", ink]] : [ink, fill];
  return [
    cssColor(nearest(colors[0]) ?? (on & DIM ? grey : null), "var(--ink)"),
    cssColor(nearest(colors[1]), null),
    ["bold", "italic", "underline"].filter((name) => on & attribute(name)),
  ];
}

function paintRow(spans, { palette, host, view: { width } }, showsLinks) {
  const paintOf = host.hasCodexStyles ? codexPaint : terminalPaint;
  const viewBox = `0 0 ${width * CELL.width} ${CELL.height}`;
  const row = svgElement("svg", { class: "row", viewBox, "aria-hidden": true });
  // Every fill lies beneath all the text, since an icon may reach into the next cell.
  const fills = row.appendChild(svgElement("g", { class: "fills" }));
  const words = row.appendChild(svgElement("text", { y: CELL.baseline }));
  let [x, lastFill] = [0, null];
  const sent = host.greysText ? spans.map((one) => leftToHost(one, palette)) : spans;
  for (const { runs, style, link } of sent.filter(({ runs }) => runs.length)) {
    const [ink, fill, attributes] = paintOf(style, palette, host);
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
