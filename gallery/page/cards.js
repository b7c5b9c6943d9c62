// The list: a card for each theme, and one with the errors for each that is broken. The user's own come first.

const SHOWCASE = [
  { width: 78, look: "powerline", dark: "tokyo-night", light: "tokyo-night-day" },
  { width: 64, look: "capsule", dark: "catppuccin-mocha", light: "catppuccin-latte" },
  { width: 48, look: "slant", dark: "gruvbox-dark", light: "gruvbox-light" },
  { width: 32, look: "plain", dark: "rose-pine", light: "rose-pine-dawn" },
];

function makeCard(theme) {
  const card = fromTemplate("card");
  const [link, button] = [card.querySelector("h2 a"), card.querySelector(".command button")];
  card.dataset.theme = link.textContent = theme.name;
  card.querySelector(".stage").replaceWith(makeTerminal());
  card.querySelector(".stage").setAttribute("aria-label", `Preview of ${theme.name}`);
  card.querySelector(".more").setAttribute("aria-label", `Palettes, session and TOML of ${theme.name}`);
  button.setAttribute("aria-label", `Copy the command for ${theme.name}`);
  copiesTextOf(button, card.querySelector(".command code"));
  return { theme, card };
}

function makeBrokenCard(theme) {
  const card = fromTemplate("broken-card");
  card.dataset.theme = card.querySelector("h2").textContent = theme.name;
  card.querySelector("code").textContent = `statusline-theme check ${theme.argument}`;
  card.querySelector("ol").append(...theme.mistakes.map(makeMistake));
  return { theme, card };
}

function makeMistake({ file, message, line, column, text }) {
  const item = element("li", "");
  item.append(element("p", file ? `${file}, line ${line}: ${message}` : message));
  if (text.trim()) {
    const letters = [...text];
    const marked = element("mark", letters[column - 1] ?? " ");
    const quote = item.appendChild(element("pre", ""));
    quote.append(element("span", line, "number"), letters.slice(0, column - 1).join(""), marked);
    quote.append(letters.slice(column).join(""));
  }
  return item;
}

function makeSuggestion({ label, changes }) {
  const button = Object.assign(element("button", label), { type: "button" });
  button.addEventListener("click", () => {
    change(changes);
    byId("finder").focus({ preventScroll: true });
  });
  return button;
}

// Beside the heading: the first theme as it narrows, each time in another look and palette.
function showShowcase(view) {
  const exhibits = SHOWCASE.map(({ width, look, ...palettes }) => {
    const exhibit = fromTemplate("exhibit");
    const staged = { ...view, host: "claude", scenario: "busy", glyphs: "nerd", palette: palettes[view.mode], width, look };
    exhibit.style.setProperty("--cells", width);
    paintScreen(exhibit, new Choice(data.themes[0], staged), sampleOf(staged), { rows: 1 });
    return exhibit;
  });
  byId("showcase").replaceChildren(...exhibits);
  byId("showcase").dataset.for = `${view.mode} ${nerdFont}`;
}

const cards = data.themes.toSorted((one, other) => other.yours - one.yours).map(makeCard);
const brokenCards = data.broken.map(makeBrokenCard);

function showCards(view) {
  const sample = sampleOf(view);
  if (cards.length && byId("showcase").dataset.for !== `${view.mode} ${nerdFont}`) showShowcase(view);
  for (const { theme, card } of cards) {
    const choice = new Choice(theme, view);
    card.hidden = !matchesFilters(choice);
    if (card.hidden) continue;
    for (const link of card.querySelectorAll("a")) link.href = addressOf({ ...view, theme: theme.name });
    paintTerminal(card.querySelector(".terminal"), choice, sample);
    describe(card, choice);
  }
  const isFiltered = Boolean(view.shows || view.rows || view.font);
  for (const { theme, card } of brokenCards) {
    card.hidden = isFiltered || !holdsEveryWord(`${theme.name} broken ${YOURS}`, wordsOf(view.search));
  }
  const shown = cards.filter(({ card }) => !card.hidden).length;
  byId("count").textContent = `${shown < cards.length ? `${shown} of ` : ""}${cards.length} themes`;
  byId("nothing").hidden = [...cards, ...brokenCards].some(({ card }) => !card.hidden);
  byId("clear").hidden = !isFiltered && !view.search && !view.whose;
  byId("left-out").hidden = isFiltered || Boolean(view.search);
  byId("suggestions").replaceChildren(...suggestionsFor(view, shown).map(makeSuggestion));
}
