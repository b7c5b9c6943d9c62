// What Python evaluated ahead: statusline_theme/preview/gallery/model.py describes it.
// Text from themes only ever goes into textContent and attributes.

const data = JSON.parse(document.getElementById("data").textContent);

const named = (entries, name) => entries.find((entry) => entry.name === name);
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

// A run is {text, cells, count}: ASCII text once, or any other character `count` times.
const asciiRun = (text) => ({ text, cells: text.length, count: 1 });
const spaces = (cells) => (cells > 0 ? [asciiRun(" ".repeat(cells))] : []);
const unpackRuns = (runs) =>
  runs.map((run) => (typeof run === "string" ? asciiRun(run) : { text: run[0], cells: run[1], count: run[2] }));
const isAscii = (text) => /^[ -~]*$/.test(text);
const characters = (run) =>
  isAscii(run.text) ? [...run.text].map(asciiRun) : Array(run.count).fill({ ...run, count: 1 });
const cellsOf = (runs) => runs.reduce((total, { cells, count }) => total + cells * count, 0);
const textOf = (runs) => runs.map(({ text, count }) => text.repeat(count)).join("");
const runsOf = (spans) => spans.flatMap(({ runs }) => runs);

const SPANS = data.tables.spans.map(([style, link, runs]) => ({
  runs: unpackRuns(runs),
  style: data.tables.styles[style],
  link,
}));
const FORMS = data.tables.forms.map(([width, spans]) => ({ width, spans: spans.map((span) => SPANS[span]) }));
const PIECES = data.tables.pieces.map(([styles, link, forms, isUrgent, hasOwnRow]) => ({
  styles: styles.map((style) => data.tables.styles[style]),
  link,
  forms: forms.map((form) => FORMS[form]),
  isUrgent,
  hasOwnRow,
}));
const TEXTS = data.tables.texts.map((text) => mapValues(text, unpackRuns));

const textIn = (sample, text) => TEXTS[text][data.samples[sample].ambiguousWidth];
const jointsOf = (layout, sample) => mapValues(layout.joints, (text) => textIn(sample, text));
const seriesOf = (slot, look) => data.tables.series[look === "plain" ? slot.plain : slot.filled];

// The theme's rows as theme/evaluate.py gives them, each with the pieces that have something to show.
function evaluatedRows(layout, look, sample, width) {
  let place = 0;
  return layout.rows.map(({ wrap, filler, slots }, row) => ({
    wrap,
    pieces: slots.flatMap((slot) => {
      const [, pieces] = data.tables.steps[seriesOf(slot, look)[sample]].findLast(([from]) => from <= width);
      return pieces.map((piece) => ({
        styles: PIECES[piece].styles,
        link: PIECES[piece].link,
        forms: PIECES[piece].forms,
        isUrgent: PIECES[piece].isUrgent,
        hasOwnRow: PIECES[piece].hasOwnRow,
        right: slot.right,
        priority: slot.priority,
        joiner: slot.joiner === null ? null : textIn(sample, slot.joiner),
        filler: PIECES[piece].hasOwnRow ? [] : textIn(sample, filler),
        place: ++place,
        group: slot.group === null ? place : `${row}.${slot.group}`,
      }));
    }),
  }));
}
