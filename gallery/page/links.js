// What the page says when it cannot show all that a link asks for.

// The keys of the address that name something, each with the word for that thing.
const NAMED_BY_LINKS = { theme: "theme", palette: "palette", look: "look", glyphs: "glyph set", host: "host" };
// A link's width is kept while at least this share of the line is in sight.
const LEAST_SHARE_IN_SIGHT = 0.9;

const isTooWide = (width) => LEAST_SHARE_IN_SIGHT * width * CELL_PIXELS.at(-1) > roomForRows();

// A sentence for each thing that the link names and the view does not have.
function linkProblems(given, view) {
  const isUnmet = (key) => given[key] && given[key] !== view[key];
  const problems = Object.entries(NAMED_BY_LINKS)
    .filter(([key]) => isUnmet(key) && !(key === "glyphs" && data.glyphs.includes(given.glyphs)))
    .map(([key, noun]) => brokenCause(key, given[key]) ?? `This page has no ${noun} named “${given[key]}”.`);
  if (isUnmet("scenario")) problems.push(`${hostOf(view).title} has no scenario named “${given.scenario}”.`);
  if (view.theme && isUnmet("moment")) problems.push(`The played session has no moment named “${given.moment}”.`);
  return problems;
}

function brokenCause(key, name) {
  const theme = key === "theme" && named(data.broken, name);
  if (theme) return `The theme “${name}” is broken: ${theme.mistakes[0].message}`;
  const isBrokenPalette = key === "palette" && Object.hasOwn(data.brokenPalettes, name);
  return isBrokenPalette ? `The palette “${name}” is broken: ${data.brokenPalettes[name]}` : null;
}

// `linkedWidth` is the link's width if the view is narrower than that, and otherwise null.
function showLinkNotices(given, view, linkedWidth) {
  const notices = linkProblems(given, view).map((problem) => element("p", problem));
  if (linkedWidth) {
    const button = element("button", `Show ${linkedWidth} cells`);
    button.addEventListener("click", () => {
      change({ width: linkedWidth });
      byId("width").focus();
    });
    notices.push(element("p", `The link’s ${linkedWidth} cells do not fit this screen, so it shows ${view.width}.`), button);
  }
  byId("notices").replaceChildren(...notices);
}
