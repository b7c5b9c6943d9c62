// One theme under the reader's choices: its rows, what is true of it, and the command and the file that give it.

const PRIVATE_USE = /[\ue000-\uf8ff\u{f0000}-\u{10ffff}]/u;
const hasIcons = (runs) => runs.some(({ text }) => PRIVATE_USE.test(text));
const PIECE_HAS_ICONS = PIECES.map(({ forms }) => forms.some(({ spans }) => hasIcons(runsOf(spans))));
const STEPS_HAVE_ICONS = data.tables.steps.map((steps) =>
  steps.some(([, pieces]) => pieces.some((piece) => PIECE_HAS_ICONS[piece])),
);

class Choice {
  constructor(theme, view) {
    const index = namesOf(data.palettes).indexOf(view.palette);
    this.theme = theme;
    this.view = view;
    this.host = hostOf(view);
    this.summary = theme.summaries[view.host];
    this.look = view.look || theme.look;
    this.glyphs = view.glyphs || theme.glyphs;
    this.layout = theme.layouts[this.glyphs];
    this.paletteEntry = data.palettes[index] ?? theme.palette;
    this.coloring = theme.colorings[index] ?? theme.own;
    this.palette = new Palette(data.tables.shades[this.coloring.shades], data.tables.shades[theme.own.shades]);
  }

  // "dark" or "light", or null for a palette that suits both.
  get paletteMode() {
    const ground = this.palette.resolve("background");
    if (this.paletteEntry.mode || isTerminalsOwn(ground)) return this.paletteEntry.mode;
    return contrast(ground, BLACK) > contrast(ground, WHITE) ? "light" : "dark";
  }

  #arranged(sample) {
    const look = lookOf(this.look, this.layout, sample, this.palette);
    const rows = evaluatedRows(this.layout, this.look, sample, this.view.width);
    return [arranged(rows, look, this.view.width, this.host.mostRows), look];
  }

  // Each is a list of spans.
  rows(sample) {
    const [lines, look] = this.#arranged(sample);
    return lines.map((pieces) => fitted(pieces, look, this.view.width));
  }

  // An empty line still takes one.
  rowCount(sample) {
    return Math.max(this.#arranged(sample)[0].length, 1);
  }

  // The fewest and the most that it takes on this host, at this width.
  get rowRange() {
    this.rowCounts ??= this.#samples.map((sample) => this.rowCount(sample));
    return [Math.min(...this.rowCounts), Math.max(...this.rowCounts)];
  }

  get #samples() {
    return [...new Set([...this.host.scenarios, ...this.host.moments])];
  }

  get needsNerdFont() {
    this.hasIcons ??= this.#findsIcons();
    return this.hasIcons;
  }

  #findsIcons() {
    const slots = this.layout.rows.flatMap(({ slots }) => slots);
    const inPieces = (slot) => this.#samples.some((sample) => STEPS_HAVE_ICONS[seriesOf(slot, this.look)[sample]]);
    const ofLook = { plain: "separator", blocks: "joiner", capsule: "capsule_" }[this.look] ?? `${this.look}_|_cap$`;
    const joints = Object.entries(this.layout.joints).filter(([name]) => name.match(`joiner|ellipsis|${ofLook}`));
    const texts = [
      ...joints.map(([, text]) => text),
      ...slots.map(({ joiner }) => joiner).filter((text) => text !== null),
      ...this.layout.rows.map(({ filler }) => filler),
    ];
    return slots.some(inPieces) || texts.some((text) => hasIcons(textIn(this.#samples[0], text)));
  }

  get rowsLabel() {
    const [fewest, most] = this.rowRange;
    return `${fewest < most ? `${fewest}–` : ""}${most} row${most > 1 ? "s" : ""}`;
  }

  // `use` clears an earlier palette and look, but keeps a glyph set, and a host's or a profile's own choices.
  get command() {
    const words = ["statusline-theme", "use", this.theme.argument];
    if (this.paletteEntry.name !== this.theme.palette.name) words.push("--palette", this.paletteEntry.argument);
    if (this.look !== this.theme.look) words.push("--look", this.look);
    return [...words, "--glyphs", this.glyphs, "--override", this.host.name].join(" ");
  }

  // What `export` prints once that command has been run.
  get toml() {
    const { head, tail, namesPalette } = this.theme.exports[this.coloring.export];
    const lines = [
      head,
      namesPalette && `palette = "${this.paletteEntry.name}"`,
      `glyphs = "${this.glyphs}"`,
      (this.theme.namesLook || this.look !== this.theme.look) && `look = "${this.look}"`,
    ];
    return `${lines.filter(Boolean).join("\n")}\n${tail}`;
  }
}
