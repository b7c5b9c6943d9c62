// Which themes the search and the filters leave, and the choices that a search's words ask for.

const YOURS = "yours mine my own custom";

const wordsOf = (search) => search.toLowerCase().split(/\s+/).filter(Boolean);

// A plural also finds its singular.
function holdsEveryWord(text, words) {
  const lowered = text.toLowerCase();
  return words.every((word) => lowered.includes(word.replace(/(?<=\w{3})s$|(?<=ch)es$/, "")));
}

// The host and the kind of terminal that a search names, if any, the words that name palettes, and the other words.
function parsedSearch(search) {
  const parsed = { host: null, mode: null, paletteWords: [], words: [] };
  for (const word of wordsOf(search)) {
    // "code" is no more Codex than it is Claude Code, so a part of a name has to be longer.
    const host = data.hosts.find(({ name }) => name === word || (word.length > 4 && name.startsWith(word)));
    if (host) parsed.host = host;
    else if (["dark", "light"].includes(word)) parsed.mode = word;
    else if (palettesNamed([word]).length) parsed.paletteWords.push(word);
    else parsed.words.push(word);
  }
  return parsed;
}

function palettesNamed(words) {
  return data.palettes.filter(({ name }) => words.every((word) => [name, ...name.split("-")].includes(word)));
}

// A host's name finds the themes that keep their purpose there, and a palette's finds all, since any theme takes it.
function matchesSearch(choice) {
  const { theme, view } = choice;
  if (!view.search || holdsEveryWord(theme.name, [view.search.trim().toLowerCase()])) return true;
  const { host, mode, words } = parsedSearch(view.search);
  const summary = host ? theme.summaries[host.name] : choice.summary;
  const about = [
    theme.name,
    theme.description,
    summary.words,
    host?.title,
    mode && "background mode",
    theme.yours ? YOURS : "",
    choice.look,
    choice.glyphs,
    choice.needsNerdFont ? "nerd font icons" : "",
    "theme",
  ];
  return (
    holdsEveryWord(about.join(" "), words) &&
    (!host || !summary.lostPurpose.length) &&
    (!mode || (choice.paletteMode ?? mode) === mode)
  );
}

function matchesFilters(choice) {
  const { shows, whose, rows, font } = choice.view;
  return (
    (!whose || choice.theme.yours) &&
    matchesSearch(choice) &&
    (!shows || shows.split(",").every((name) => choice.summary.topics.includes(name))) &&
    (!rows || Math.min(choice.rowRange[1], 3) === Number(rows)) &&
    (!font || choice.needsNerdFont === (font === "nerd"))
  );
}

// Each has a button's label and the changes that it makes to the view. `found` is the number of themes that are left.
function suggestionsFor(view, found) {
  const { host, mode, paletteWords } = parsedSearch(view.search);
  const findsSomeOn = ({ name }) => data.themes.some((theme) => matchesFilters(new Choice(theme, { ...view, host: name })));
  const betterHost = host ?? (found ? null : [named(data.hosts, "claude"), ...data.hosts].find(findsSomeOn));
  const palettes = paletteWords.length ? palettesNamed(paletteWords) : [];
  const suggestions = [
    betterHost && { label: `Show on ${betterHost.title}`, changes: { host: betterHost.name } },
    mode && { label: `Show on a ${mode} terminal`, changes: { mode } },
    ...palettes.map(({ name }) => ({ label: `Show in ${name}`, changes: { palette: name } })),
  ];
  const changesView = ({ changes }) => Object.entries(changes).some(([key, value]) => view[key] !== value);
  return suggestions.filter(Boolean).filter(changesView);
}
