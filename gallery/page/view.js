// The view is all that the reader has chosen. The address holds it, and the controls and the cards follow from it.

const ROW_COUNTS = { 1: "One row", 2: "Two rows", 3: "Three or more" };
const FONT_NEEDS = { any: "Works in any font", nerd: "Needs a Nerd Font" };
const HAS_OWN_THEMES = data.broken.length > 0 || data.themes.some(({ yours }) => yours);

const namesOf = (entries) => entries.map(({ name }) => name);
const samplesAt = (indexes) => indexes.map((index) => ({ ...data.samples[index], index }));
const labelsOf = (topics) => topics.map((name) => named(data.topics, name).label);
const hostOf = (view) => named(data.hosts, view.host);

// A whole view, in the order of the address. What is missing or unknown gets its default, and "" is "not chosen".
function completed(given, usualWidth) {
  const oneOf = (key, known, otherwise = "") => (known.includes(given[key]) ? given[key] : otherwise);
  const host = named(data.hosts, given.host) ?? named(data.hosts, data.firstHost);
  const theme = oneOf("theme", namesOf(data.themes));
  const width = /^\d+$/.test(given.width) ? Number(given.width) : usualWidth;
  const font = oneOf("font", Object.keys(FONT_NEEDS));
  const topics = (given.shows ?? "").split(",");
  return {
    theme,
    palette: oneOf("palette", namesOf(data.palettes)),
    look: oneOf("look", data.looks),
    // With Nerd Font glyphs nearly every theme needs that font, and the filter would tell nothing.
    glyphs: font && given.glyphs === "nerd" ? "" : oneOf("glyphs", data.glyphs),
    host: host.name,
    scenario: oneOf("scenario", namesOf(samplesAt(host.scenarios)), "busy"),
    width: Math.min(Math.max(width, data.narrowest), data.widest),
    mode: oneOf("mode", ["dark", "light"], matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark"),
    moment: theme && oneOf("moment", namesOf(samplesAt(host.moments))),
    search: given.search ?? "",
    shows: namesOf(data.topics).filter((name) => topics.includes(name)).join(),
    whose: HAS_OWN_THEMES ? oneOf("whose", ["yours"]) : "",
    rows: oneOf("rows", Object.keys(ROW_COUNTS)),
    font,
  };
}

function addressOf(view) {
  const chosen = Object.entries(view).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(chosen)}`.replaceAll("%2C", ",");
}

const givenByAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// A moment of the played session takes the scenario's place.
function sampleOf(view) {
  const host = hostOf(view);
  return named(samplesAt(host.moments), view.moment) ?? named(samplesAt(host.scenarios), view.scenario);
}
