// The view is all that the reader has chosen. The address holds it, and the controls and the cards follow from it.

const ROW_COUNTS = { 1: "One row", 2: "Two rows", 3: "Three or more" };
const FONT_NEEDS = { any: "Works in any font", nerd: "Needs a Nerd Font" };
// What a theme can be filtered by, and the fields that count as showing it.
const TOPICS = [
  { name: "context", label: "Context", fields: /^context\b/ },
  { name: "quota", label: "Quota", fields: /^quota\b/ },
  { name: "cost", label: "Cost", fields: /^(cost|today)\b/ },
  { name: "git", label: "Git", fields: /^git\b/ },
  { name: "pr", label: "Pull request", fields: /^pr\b/ },
  { name: "tools", label: "Tools", fields: /^tools\b/ },
  { name: "todos", label: "Todos", fields: /^todos\b/ },
  { name: "agents", label: "Subagents", fields: /^agents\b/ },
  { name: "cache", label: "Cache", fields: /^cache\b/ },
  { name: "time", label: "Time", fields: /^(now|session\.duration|rest\.worked)$/ },
  { name: "others", label: "Other sessions", fields: /^others\b/ },
];

const namesOf = (entries) => entries.map(({ name }) => name);
const samplesAt = (indexes) => indexes.map((index) => ({ ...data.samples[index], index }));
const hostOf = (view) => named(data.hosts, view.host);

// A whole view, in the order of the address. What is missing or unknown gets its default, and "" is "not chosen".
function completed(given, usualWidth) {
  const oneOf = (key, known, otherwise = "") => (known.includes(given[key]) ? given[key] : otherwise);
  const host = named(data.hosts, given.host) ?? named(data.hosts, data.firstHost);
  const theme = oneOf("theme", namesOf(data.themes));
  const width = /^\d+$/.test(given.width) ? Number(given.width) : usualWidth;
  const topics = (given.shows ?? "").split(",");
  return {
    theme,
    palette: oneOf("palette", namesOf(data.palettes)),
    look: oneOf("look", data.looks),
    glyphs: oneOf("glyphs", data.glyphs),
    host: host.name,
    scenario: oneOf("scenario", namesOf(samplesAt(host.scenarios)), "busy"),
    width: Math.min(Math.max(width, data.narrowest), data.widest),
    mode: oneOf("mode", ["dark", "light"], matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark"),
    moment: theme && oneOf("moment", namesOf(samplesAt(host.moments))),
    search: given.search ?? "",
    shows: namesOf(TOPICS).filter((name) => topics.includes(name)).join(),
    rows: oneOf("rows", Object.keys(ROW_COUNTS)),
    font: oneOf("font", Object.keys(FONT_NEEDS)),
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
