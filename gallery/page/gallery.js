// Swaps between lines that Python drew ahead. Text from themes only ever goes into textContent.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const control = Object.fromEntries(
  ["search", "palette", "look", "glyphs", "mode", "scenario", "width"].map((id) => [id, document.getElementById(id)]),
);
const status = document.getElementById("status");

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function drawRun(text, cells) {
  const shape = Object.hasOwn(data.shapes, text) && data.shapes[text];
  let run;
  if (shape) {
    run = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    run.setAttribute("class", shape.block ? "run block" : "run");
    run.setAttribute("viewBox", "0 0 10 20");
    run.setAttribute("preserveAspectRatio", "none");
    run.setAttribute("aria-hidden", "true");
    run.dataset.text = text;
    run.innerHTML = shape.svg; // our own table of shapes, never a theme's text
  } else {
    run = element("span", /^[ -~]+$/.test(text) ? "run ascii" : "run glyph", text);
  }
  run.style.setProperty("--span", cells);
  return run;
}

function drawSpan(span) {
  if (span.either) {
    const [arrow, divider] = span.either.flatMap(drawSpan);
    arrow.style.display = `var(--arrow${span.joint}, flex)`;
    divider.style.display = `var(--divider${span.joint}, none)`;
    return [arrow, divider];
  }
  const attributes = span.attributes ?? [];
  const drawn = element("span", attributes.join(" "));
  const colors = [`var(--c${span.colors[0]}, var(--ink))`, `var(--c${span.colors[1]}, var(--screen))`];
  [drawn.style.color, drawn.style.backgroundColor] = attributes.includes("reverse") ? colors.reverse() : colors;
  if (span.link) {
    drawn.classList.add("linked");
    drawn.title = span.link;
  }
  for (const [text, cells, count] of span.runs) {
    drawn.append(...Array.from({ length: count }, () => drawRun(text, cells)));
  }
  return [drawn];
}

function viewOf(theme, glyphs, look) {
  const scenario = data.glyphs.indexOf(glyphs) * data.scenarios.length + control.scenario.selectedIndex;
  const width = scenario * data.widths.length + Number(control.width.value);
  return theme.views[width * data.looks.length + data.looks.indexOf(look)];
}

function commandFor(theme, palette, look, glyphs) {
  const words = ["statusline-theme", "use", theme.argument];
  if (palette.name !== theme.palette) words.push("--palette", palette.argument);
  if (look !== theme.look) words.push("--look", look);
  // `use` keeps a glyph set from the config, so the command has to name the one that is shown.
  if (glyphs !== theme.glyphs || data.configuredGlyphs) words.push("--glyphs", glyphs);
  return words.join(" ");
}

function drawCard({ theme, card }) {
  const palettes = [...data.palettes, ...theme.privatePalettes];
  const paletteIndex = palettes.findIndex(({ name }) => name === (control.palette.value || theme.palette));
  const palette = palettes[paletteIndex];
  const look = control.look.value || theme.look;
  const glyphs = control.glyphs.value || theme.glyphs;
  const screen = card.querySelector(".screen");
  screen.style.cssText = theme.variables[paletteIndex];
  screen.style.setProperty("--cells", data.widths[control.width.value]);
  if (palette.background && palette.mode === control.mode.value) screen.style.setProperty("--screen", palette.background);
  const rows = viewOf(theme, glyphs, look).map((number) => {
    const row = element("div", "row");
    row.append(...theme.rows[number].flatMap((span) => drawSpan(theme.spans[span])));
    return row;
  });
  screen.replaceChildren(...(rows.length ? rows : [element("div", "row")]));
  card.querySelector("code").textContent = commandFor(theme, palette, look, glyphs);
  card.querySelector(".font").hidden = glyphs !== "nerd";
}

async function copyCommand(card) {
  const [code, button] = [card.querySelector("code"), card.querySelector("button")];
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
    status.textContent = `Copied: ${code.textContent}`;
    setTimeout(() => (button.textContent = "Copy"), 1500);
  } catch {
    getSelection().selectAllChildren(code);
    status.textContent = "The browser refused the clipboard, so the command is selected for you to copy.";
  }
}

function makeCard(theme) {
  const card = document.getElementById("card").content.firstElementChild.cloneNode(true);
  card.dataset.theme = theme.name;
  card.querySelector("h2").textContent = theme.name;
  card.querySelector(".yours").hidden = !theme.yours;
  card.querySelector("p").textContent = theme.description;
  card.querySelector("pre").textContent = theme.source;
  card.querySelector(".screen").setAttribute("aria-label", `Preview of ${theme.name}`);
  card.querySelector("button").setAttribute("aria-label", `Copy the command for ${theme.name}`);
  card.querySelector("button").addEventListener("click", () => copyCommand(card));
  return { theme, card };
}

function update() {
  document.documentElement.dataset.mode = control.mode.value;
  const cells = data.widths[control.width.value];
  document.getElementById("cells").value = cells;
  control.width.setAttribute("aria-valuetext", `${cells} cells`);
  const words = control.search.value.toLowerCase().split(/\s+/);
  const holdsAll = (text) => words.every((word) => text.toLowerCase().includes(word));
  // Nearly every theme's source mentions a word like "quota", so sources count only when no title matches.
  const byTitle = cards.filter(({ theme }) => holdsAll(`${theme.name} ${theme.description}`));
  const found = byTitle.length ? byTitle : cards.filter(({ theme }) => holdsAll(theme.source));
  for (const entry of cards) entry.card.hidden = !found.includes(entry);
  found.forEach(drawCard);
  status.textContent = found.length ? `${found.length} of ${cards.length} themes` : "No theme matches.";
}

function widestThatFits() {
  const screen = cards[0].card.querySelector(".screen");
  const cell = parseFloat(getComputedStyle(screen).getPropertyValue("--cell"));
  const room = document.getElementById("themes").clientWidth - 2 * parseFloat(getComputedStyle(screen).paddingLeft) - 2;
  return Math.max(data.widths.findLastIndex((cells) => cells * cell <= room), 0);
}

const cards = data.themes.map(makeCard);
document.getElementById("themes").append(...cards.map(({ card }) => card));

for (const [id, names] of [["palette", data.palettes.map(({ name }) => name)], ["look", data.looks], ["glyphs", data.glyphs]]) {
  control[id].append(new Option("theme's", ""), ...names.map((name) => new Option(name, name)));
}
control.scenario.append(...data.scenarios.map(({ name, description }) => new Option(description, name)));
control.glyphs.value = data.configuredGlyphs ?? "";
control.mode.value = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
control.width.max = data.widths.length - 1;
control.width.value = widestThatFits();

control.palette.addEventListener("input", () => {
  control.mode.value = data.palettes.find(({ name }) => name === control.palette.value)?.mode ?? control.mode.value;
});
document.getElementById("controls").addEventListener("input", update);
document.getElementById("controls").addEventListener("submit", (event) => event.preventDefault());
update();
