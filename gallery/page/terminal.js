// The stand-in terminal that a theme is shown in, and the parts that a card and a theme's own view share.

// Whole pixels, so that fills and shapes meet without seams.
const CELL_PIXELS = [9, 8, 7, 6];

const byId = (id) => document.getElementById(id);
const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);
const element = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });

// The pixels that a terminal's rows can take before it has to scroll.
const roomForRows = () => byId("room").clientWidth;
const usualWidth = () => Math.min(Math.floor(roomForRows() / (roomForRows() < 500 ? 7 : 8)), 120);
const cellPixels = (width) => CELL_PIXELS.find((pixels) => pixels * width <= roomForRows()) ?? CELL_PIXELS.at(-1);

// The screens and tags that are out of date, each with the function that paints it.
const unpainted = new Map();
let catchingUp;

// The screen takes its size at once, and its rows from `paintWhatIsInSight`.
function paintScreen(holder, choice, sample, { mode = choice.view.mode, rows = choice.rowCount(sample.index) } = {}) {
  const screen = holder.querySelector(".screen");
  // A palette's background stands for the terminal's, unless it is made for the other kind of terminal.
  const ground = choice.paletteMode === mode ? choice.palette.resolve("background") : null;
  holder.dataset.mode = mode;
  holder.style.setProperty("--screen", cssColor(ground, ""));
  screen.style.setProperty("--rows", rows);
  screen.ariaBusy = true;
  screen.replaceChildren();
  unpainted.set(screen, () => {
    const lines = choice.rows(sample.index);
    screen.ariaLabel = lines.map((row) => textOf(runsOf(row))).join("\n") || "An empty line";
    screen.append(...lines.map((row) => paintRow(row, choice, sample.links)));
    screen.ariaBusy = null;
    unpainted.delete(screen);
  });
}

// The others follow one at a time once the controls have rested, so that a drag never waits for them.
function paintWhatIsInSight() {
  const inSight = [...unpainted].filter(([part]) => {
    const { top, bottom } = part.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  });
  for (const [, paint] of inSight) paint();
  const paintNext = () => {
    unpainted.values().next().value?.();
    if (unpainted.size) catchingUp = setTimeout(paintNext);
  };
  clearTimeout(catchingUp);
  catchingUp = setTimeout(paintNext, 60);
}

function paintTerminal(terminal, choice, sample, options) {
  refill(terminal.querySelector(".title"), [new Text(sample.description)]);
  terminal.querySelector(".size").textContent = `${choice.view.width} cells`;
  paintScreen(terminal, choice, sample, options);
}

// Dragging a terminal's right edge sets the width of them all.
function makeTerminal() {
  const stage = fromTemplate("terminal");
  const edge = stage.querySelector(".edge");
  edge.addEventListener("pointerdown", (down) => {
    const [width, pixels] = [view.width, cellPixels(view.width)];
    down.preventDefault();
    edge.setPointerCapture(down.pointerId);
    edge.onpointermove = ({ clientX }) => {
      const dragged = Math.max(width + Math.round((clientX - down.clientX) / pixels), 0);
      change({ width: dragged }, { gradual: true, anchor: stage });
    };
  });
  edge.addEventListener("lostpointercapture", () => (edge.onpointermove = null));
  return stage;
}

const ALL_OF = new Intl.ListFormat("en-GB", { type: "conjunction" });
const ANY_OF = new Intl.ListFormat("en-GB", { type: "disjunction" });

// Each has its class and its text.
function notesOn(choice) {
  const { host, paletteEntry, paletteMode, summary, view } = choice;
  const purpose = ALL_OF.format(labelsOf(summary.lostPurpose)).toLowerCase();
  const font = nerdFont ? `Icons are drawn in your ${nerdFont}.` : "No Nerd Font was found, so the icons are sketches.";
  return [
    purpose && ["lost", `Not for ${host.title}: its main subject (${purpose}) is missing there.`],
    summary.missing.length && ["empty", `${host.title} does not report ${ANY_OF.format(summary.missing)}.`],
    paletteMode && paletteMode !== view.mode && ["palette", `${paletteEntry.name} is for a ${paletteMode} terminal.`],
    choice.needsNerdFont && ["font", font],
  ].filter(Boolean);
}

// Laying out every card's text again would take most of a control's answer, so only what has changed is replaced.
function refill(part, children) {
  const isSame = children.map(({ textContent }) => textContent).join("") === part.textContent;
  if (!isSame) part.replaceChildren(...children);
}

// The tags, the notes and the command of a card or of a theme's own view.
function describe(holder, choice) {
  const rowsTag = holder.querySelector(".tags .rows");
  // Counting the rows fits the theme to every sample, which can wait until the tag is in sight.
  unpainted.set(rowsTag, () => {
    rowsTag.textContent = choice.rowsLabel;
    unpainted.delete(rowsTag);
  });
  holder.querySelector(".tags .yours").hidden = !choice.theme.yours;
  holder.querySelector(".tags .nerd").hidden = !choice.needsNerdFont;
  refill(holder.querySelector(".description"), [new Text(choice.theme.description)]);
  refill(holder.querySelector(".notes"), notesOn(choice).map(([kind, text]) => element("li", text, kind)));
  // A line may break between words, but not at a flag's dashes.
  const words = choice.command.split(" ").flatMap((word) => [new Text(" "), element("span", word)]);
  refill(holder.querySelector(".command code"), words.slice(1));
}

// `source` is the element whose text it is, if there is one.
async function copy(button, text, source) {
  try {
    await navigator.clipboard.writeText(text);
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 1500);
    announce("Copied");
  } catch {
    source?.closest("details")?.setAttribute("open", "");
    if (source) getSelection().selectAllChildren(source);
    announce(`The browser refused the clipboard, so copy ${source ? "the selected text" : "the address"} yourself.`);
  }
}

function copiesTextOf(button, source) {
  button.addEventListener("click", () => copy(button, source.textContent, source));
}

let announcement;

function announce(message) {
  byId("toast").textContent = message;
  clearTimeout(announcement);
  announcement = setTimeout(() => (byId("toast").textContent = ""), 1500 + 60 * message.length);
}
