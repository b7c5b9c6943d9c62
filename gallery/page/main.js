// Ties the address, the controls and what is shown to the one view.

// A drag or a typed word is one step for Back, which is taken once it has rested this long.
const SETTLE_MILLISECONDS = 300;
// The keys of the view that have a control of the same id.
const CONTROLS = ["host", "scenario", "palette", "look", "glyphs", "mode", "width", "search", "rows", "font"];
// This marks the entries of the browser's history that the page wrote, as against links from elsewhere.
const OWN_ENTRY = "own";
const PLAYED = "played session";

let view;
// The notices are about this view, which the address gave.
let linkedView;
let unsettled = null;
// This is the link by which the reader last left the list.
let openedBy = null;

function show() {
  const root = document.documentElement;
  const pixels = cellPixels(view.width);
  const scrolls = pixels * view.width > roomForRows();
  root.dataset.mode = view.mode;
  root.style.setProperty("--cells", view.width);
  root.style.setProperty("--cell", `${pixels}px`);
  document.title = view.theme ? `${view.theme} · statusline-theme` : "statusline-theme gallery";
  showControls();
  for (const part of document.querySelectorAll("[data-page]")) {
    part.hidden = part.dataset.page !== (view.theme ? "theme" : "list");
  }
  if (view.theme) showDetail(view);
  else showCards(view);
  // The keyboard has to reach whatever scrolls.
  for (const stage of document.querySelectorAll(".stage, .screen-holder")) stage.tabIndex = scrolls ? 0 : -1;
}

function showControls() {
  // While a moment of the played session is shown, no scenario is.
  const scenarios = [...namesOf(samplesAt(hostOf(view).scenarios)), ...(view.moment ? [PLAYED] : [])];
  const values = { ...view, scenario: view.moment ? PLAYED : view.scenario };
  if (String(scenarios) !== String([...byId("scenario").options].map(({ value }) => value))) {
    byId("scenario").replaceChildren(...scenarios.map((name) => new Option(name, name)));
  }
  for (const key of CONTROLS) {
    if (byId(key).value !== String(values[key])) byId(key).value = values[key];
  }
  byId("cells").textContent = view.width;
  byId("width").setAttribute("aria-valuetext", `${view.width} cells`);
  for (const box of byId("topics").querySelectorAll("input")) box.checked = view.shows.split(",").includes(box.value);
  byId("whose").checked = Boolean(view.whose);
}

// Shows the view without moving what the reader is looking at, however the heights above it change.
function showSteadily(held) {
  const isLaidOut = (part) => part.offsetParent !== null;
  const below = byId("controls").getBoundingClientRect().bottom;
  const parts = [...document.querySelectorAll("[data-anchor]")].filter(isLaidOut);
  const tops = new Map([held, ...parts].filter(Boolean).map((part) => [part, part.getBoundingClientRect().top]));
  const inSight = parts.filter((part) => tops.get(part) >= below && tops.get(part) < innerHeight);
  const above = parts.filter((part) => tops.get(part) < below).reverse();
  byId("notices").hidden = view !== linkedView;
  show();
  const anchor = [held, ...inSight, ...above].filter(Boolean).find(isLaidOut);
  if (anchor) keepAt(anchor, tops.get(anchor));
  paintWhatIsInSight();
}

function keepAt(anchor, top) {
  const wanted = scrollY + anchor.getBoundingClientRect().top - top;
  // A page that has become too short for that place is lengthened.
  const end = scrollY + byId("end").getBoundingClientRect().top;
  byId("end").style.height = `${wanted > 0 ? Math.max(wanted + innerHeight - end, 0) : 0}px`;
  scrollTo(scrollX, wanted);
}

function settle() {
  clearTimeout(unsettled);
  unsettled = null;
  if (addressOf(view) !== location.hash) history.pushState(OWN_ENTRY, "", addressOf(view));
}

// `gradual` is for a change that more will follow at once, and `inPlace` for one that is no step for Back.
function change(changes, { gradual = false, inPlace = false, anchor = null } = {}) {
  const next = completed({ ...view, ...changes }, usualWidth());
  if (addressOf(next) === addressOf(view)) return;
  if (unsettled && !gradual) settle();
  view = next;
  clearTimeout(unsettled);
  if (gradual) unsettled = setTimeout(settle, SETTLE_MILLISECONDS);
  else if (inPlace) history.replaceState(OWN_ENTRY, "", addressOf(view));
  else settle();
  showSteadily(anchor);
}

function followAddress() {
  const given = location.hash.length > 1 ? givenByAddress() : { glyphs: data.firstGlyphs };
  const [before, focused] = [view, document.activeElement];
  const isFromElsewhere = history.state !== OWN_ENTRY;
  clearTimeout(unsettled);
  unsettled = null;
  stopPlaying();
  const asked = completed(given, usualWidth());
  const narrows = isFromElsewhere && isTooWide(asked.width);
  view = linkedView = narrows ? completed({ ...asked, width: null }, usualWidth()) : asked;
  showLinkNotices(given, view, view.width < asked.width ? asked.width : null);
  byId("notices").hidden = false;
  history.replaceState(OWN_ENTRY, "", addressOf(view));
  show();
  if (isFromElsewhere && byId("notices").hasChildNodes()) scrollTo(0, 0);
  if (before) keepKeyboardsPlace(before.theme, focused);
  paintWhatIsInSight();
}

// The browser drops the focus when its element is hidden, and Tab would then start again from the top of the page.
function keepKeyboardsPlace(themeBefore, focused) {
  const left = cards.find(({ theme }) => theme.name === themeBefore)?.card;
  const linkOnCard = left?.contains(openedBy) ? openedBy : left?.querySelector("a");
  // The last resort is the search's form and not its box, which would open a phone's keyboard.
  const places = [view.theme === themeBefore ? focused : linkOnCard, byId("name"), byId("finder")];
  places.find((place) => place?.getClientRects().length).focus({ preventScroll: true });
}

// Between the list and a theme's own view. The list opens at the card that the reader came from.
function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const left = cards.find(({ theme }) => theme.name === view.theme)?.card;
  if (!view.theme) openedBy = link;
  settle();
  history.pushState(OWN_ENTRY, "", link.hash);
  byId("end").style.height = "";
  followAddress();
  if (view.theme || !left || left.hidden) scrollTo(0, 0);
  else left.scrollIntoView();
}

function fillControls() {
  const options = (names) => names.map((name) => new Option(name, name));
  const labelled = (labels) => Object.entries(labels).map(([value, label]) => new Option(label, value));
  byId("host").append(...data.hosts.map(({ name, title }) => new Option(title, name)));
  byId("look").append(...options(data.looks));
  byId("glyphs").append(...options(data.glyphs));
  byId("rows").append(...labelled(ROW_COUNTS));
  byId("font").append(...labelled(FONT_NEEDS));
  for (const [mode, label] of [[null, "For any terminal"], ["dark", "For a dark one"], ["light", "For a light one"]]) {
    const group = byId("palette").appendChild(Object.assign(document.createElement("optgroup"), { label }));
    group.append(...options(namesOf(data.palettes.filter((palette) => palette.mode === mode))));
  }
  Object.assign(byId("width"), { min: data.narrowest, max: data.widest });
  byId("whose").parentNode.hidden = !HAS_OWN_THEMES;
  const shown = data.themes.flatMap(({ summaries }) => Object.values(summaries).flatMap(({ topics }) => topics));
  for (const { name, label } of data.topics.filter(({ name, hasFilter }) => hasFilter && shown.includes(name))) {
    const chip = byId("topics").appendChild(fromTemplate("topic"));
    chip.querySelector("input").value = name;
    chip.querySelector("span").textContent = label;
  }
  for (const figure of document.querySelectorAll("[data-count]")) figure.textContent = data[figure.dataset.count].length;
}

fillControls();
byId("left-out").append(...data.leftOut.map((what) => element("li", `Left out ${what}`)));
byId("themes").append(...[...brokenCards, ...cards].map(({ card }) => card));

for (const key of CONTROLS) {
  byId(key).addEventListener("input", ({ target }) => {
    if (key === "scenario") stopPlaying();
    const moment = key === "scenario" ? "" : view.moment;
    // Nerd Font glyphs and the filter by font exclude each other, and the later choice wins.
    const font = key === "glyphs" && target.value === "nerd" ? "" : view.font;
    change({ font, moment, [key]: target.value }, { gradual: target.tagName === "INPUT" });
  });
}
byId("topics").addEventListener("input", () => {
  change({ shows: [...byId("topics").querySelectorAll(":checked")].map(({ value }) => value).join() });
});
byId("whose").addEventListener("input", ({ target }) => change({ whose: target.checked ? "yours" : "" }));
byId("clear").addEventListener("click", () => {
  change({ search: "", shows: "", whose: "", rows: "", font: "" });
  byId("search").focus();
});
byId("share").addEventListener("click", () => {
  settle();
  copy(byId("share"), location.href);
});
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", followLink);
addEventListener("popstate", followAddress);
addEventListener("scroll", () => unpainted.size && paintWhatIsInSight());
addEventListener("resize", () => showSteadily());

followAddress();

findNerdFont().then((family) => {
  nerdFont = family;
  if (family) document.documentElement.style.setProperty("--nerd", `"${family}"`);
  if (family) showSteadily();
  document.documentElement.dataset.nerdFont = family ?? "";
});
