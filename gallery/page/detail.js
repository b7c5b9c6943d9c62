// A theme's own view: a session to play through, every palette, and its TOML.

const MOMENT_MILLISECONDS = 1600;

const detail = byId("detail");
const swatches = new Map(
  data.palettes.map(({ name }) => {
    const swatch = fromTemplate("swatch");
    swatch.dataset.palette = swatch.querySelector("button").textContent = name;
    swatch.addEventListener("click", () => change({ palette: name }, { anchor: swatch }));
    return [name, swatch];
  }),
);
let player = null;

const shownChoice = () => new Choice(named(data.themes, view.theme), view);
const momentsOf = (view) => samplesAt(hostOf(view).moments);

function showDetail(view) {
  const [choice, sample, moments] = [shownChoice(), sampleOf(view), momentsOf(view)];
  // A scenario stands where the session is most like it.
  const nearest = named(moments, sample.name) ?? named(moments, "busy");
  byId("name").textContent = choice.theme.name;
  byId("all").href = addressOf({ ...view, theme: "", moment: "" });
  describe(detail, choice);
  detail.querySelector(".said").textContent = nearest.prompt;
  // With room for its most rows, the player's controls stay where they are.
  paintTerminal(detail.querySelector(".terminal"), choice, sample, { rows: choice.rowRange[1] });
  Object.assign(byId("moment"), { max: moments.length - 1, value: moments.indexOf(nearest) });
  byId("moment").setAttribute("aria-valuetext", nearest.description);
  byId("shows").textContent = labelsOf(choice.summary.topics).join(", ") || "Text of its own";
  byId("toml").textContent = choice.toml;
  showSwatches(choice, sample);
}

// Each on the kind of terminal that it is made for, the reader's kind first.
function showSwatches(shown, sample) {
  const { theme, view, paletteEntry } = shown;
  const rows = view.moment ? shown.rowRange[1] : shown.rowCount(sample.index);
  const groups = { matching: [], others: [] };
  for (const [palette, swatch] of swatches) {
    const choice = new Choice(theme, { ...view, palette });
    const mode = choice.paletteMode ?? view.mode;
    paintScreen(swatch, choice, sample, { mode, rows });
    swatch.querySelector("button").setAttribute("aria-pressed", palette === paletteEntry.name);
    groups[mode === view.mode ? "matching" : "others"].push(swatch);
  }
  for (const [id, group] of Object.entries(groups)) {
    const list = byId(id).querySelector("ul");
    const isDark = (view.mode === "dark") === (id === "matching");
    byId(id).querySelector("h3").textContent = `For a ${isDark ? "dark" : "light"} terminal`;
    // Moving a swatch would take the keyboard's focus from it.
    if (group.some((swatch) => swatch.parentNode !== list)) list.replaceChildren(...group);
  }
}

function stopPlaying() {
  clearInterval(player);
  player = null;
  byId("play").textContent = "Play a session";
  byId("play").classList.remove("playing");
}

// From the start, unless it was paused on the way. The whole run is one step for Back.
function play() {
  const names = namesOf(momentsOf(view));
  const next = () => names[names.indexOf(view.moment) + 1];
  change({ moment: next() ?? names[0] });
  byId("play").textContent = "Pause";
  byId("play").classList.add("playing");
  player = setInterval(() => {
    if (next()) change({ moment: next() }, { inPlace: true });
    if (!next()) stopPlaying();
  }, MOMENT_MILLISECONDS);
}

function download() {
  const { theme, toml } = shownChoice();
  const href = URL.createObjectURL(new Blob([toml], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${theme.name}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

detail.querySelector(".stage").replaceWith(makeTerminal());
detail.querySelector(".stage").setAttribute("aria-label", "Preview");
copiesTextOf(detail.querySelector(".command button"), detail.querySelector(".command code"));
copiesTextOf(byId("copy-toml"), byId("toml"));
byId("download").addEventListener("click", download);
byId("play").addEventListener("click", () => (player ? stopPlaying() : play()));
byId("moment").addEventListener("input", ({ target }) => {
  stopPlaying();
  change({ moment: momentsOf(view)[target.value].name }, { gradual: true });
});
