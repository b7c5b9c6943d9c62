// Mirrors drawing/looks.py and drawing/filled.py. The browser tests hold the two to each other.
// A style is [ink, fill, attributes on, attributes off]. A group is a list of [piece, its spans].

const attribute = (name) => 1 << data.attributes.indexOf(name);
const DIM = attribute("dim");
const REVERSE = attribute("reverse");
const TEXT_ROLES = ["text", "muted", "accent", "ok", "warn", "danger", "info"];
const ONLY_SHAPES = /^[ \u2500-\u25ff\ue0b0-\ue0d7]*$/;
const BRIGHT_BLACK = 8;
const BARELY_VISIBLE = 1.05;

const colored = (ink, fill = null) => [ink, fill, 0, 0];
const PLAIN = colored(null);
const span = (runs, style, link = null) => ({ runs, style, link });

const layered = (below, above) => [
  above[0] ?? below[0],
  above[1] ?? below[1],
  (below[2] & ~above[3]) | above[2],
  (below[3] & ~above[2]) | above[3],
];

function isMeantAsIs(ink) {
  const word = Array.isArray(ink) ? ink[1] : ink;
  return Array.isArray(word) || TEXT_ROLES.includes(word) || /^#|\)$/.test(word);
}

function isTextOnBackground({ runs, style: [, fill, on] }) {
  return [null, "background"].includes(fill) && !(on & REVERSE) && !ONLY_SHAPES.test(textOf(runs));
}

// As drawing/host_grey.py: a host that greys text is left to colour what is muted, if that would be bright black.
function leftToHost({ runs, style, link }, palette) {
  const [ink, ...rest] = style;
  const isLeft = ink === "muted" && palette.resolve(ink) === BRIGHT_BLACK && isTextOnBackground({ runs, style });
  return span(runs, isLeft ? [null, ...rest] : style, link);
}

function keptVisible({ runs, style, link }) {
  const [ink, fill, on, off] = style;
  const stays = isMeantAsIs(ink) || !isTextOnBackground({ runs, style });
  return span(runs, stays ? style : [["visible", ink], fill, on, off], link);
}

const styleOf = (piece) => piece.styles.reduce(layered, colored("text"));

class Plain {
  static usualPadding = [0, 0];

  constructor(name, layout, joints, palette) {
    Object.assign(this, { name, joints, palette, arrows: layout.arrows });
    [this.before, this.after] = layout.padding ?? this.constructor.usualPadding;
    this.separatorStyle = data.tables.styles[layout.separatorStyle];
  }

  // For each group on a side, and for the side itself.
  costs() {
    return [cellsOf(this.joints.separator) + this.before + this.after, -cellsOf(this.joints.separator)];
  }

  gap() {
    return Math.max(cellsOf(this.joints.separator), 1);
  }

  joinerBefore(piece) {
    return piece.joiner ?? this.joints.joiner;
  }

  draw(groups) {
    const drawn = [];
    let last = PLAIN;
    for (const group of groups) {
      for (const [position, [piece, spans]] of group.entries()) {
        const [ink, fill, on, off] = this.separatorStyle ?? last;
        const boxed = (this.before || this.after ? last[1] : null) ?? fill;
        if (position) drawn.push(keptVisible(span(this.joinerBefore(piece), [ink, boxed, on, off])));
        else if (drawn.length) drawn.push(keptVisible(span(this.joints.separator, [ink, fill, on, off])));
        last = styleOf(piece);
        if (!position) drawn.push(span(spaces(this.before), colored(null, last[1])));
        drawn.push(...this.drawBare(piece, spans));
      }
      drawn.push(span(spaces(this.after), colored(null, last[1])));
    }
    return drawn;
  }

  drawBare(piece, spans) {
    const base = styleOf(piece);
    return spans.map(({ runs, style, link }) => keptVisible(span(runs, layered(base, style), link ?? piece.link)));
  }

  // What stands between the left side and the right.
  drawGap(cells, filler) {
    if (!cellsOf(filler)) return span(spaces(cells), PLAIN);
    let room = cells;
    const repeated = Array(Math.floor(cells / cellsOf(filler)) + 1).fill(filler.flatMap(characters));
    const runs = repeated.flat().filter((run) => (room -= run.cells) >= 0);
    return span([...runs, ...spaces(cells - cellsOf(runs))], this.separatorStyle ?? colored("muted"));
  }
}

function filledStyle(layers, sharedFill) {
  let [style, ink, fill] = [PLAIN, null, null];
  for (const layer of layers) {
    style = layered(style, layer);
    if (layer[1]) {
      [ink, fill] = layer;
    } else if (layer[0]) {
      [ink, fill] = [null, layer[0]];
      style[2] &= ~(layer[2] & REVERSE);
    }
  }
  const quiet = fill === null || (style[1] === null && ["text", "muted"].includes(fill));
  fill = sharedFill && quiet ? sharedFill : ["fill", fill ?? "surface"];
  return [ink ? ["legible", ink, fill, BARELY_VISIBLE] : ["ink", fill], fill, style[2] & ~DIM, style[3]];
}

function onFill(base, own) {
  const [, fill, on, off] = layered(base, own);
  const ink = own[0] ? ["legible", own[0], fill, READABLE] : own[1] ? ["ink", fill] : base[0];
  return [ink, fill, on & ~DIM, off];
}

class Blocks extends Plain {
  static usualPadding = [1, 1];

  costs() {
    return [this.before + this.after + 1, -1];
  }

  gap() {
    return 1;
  }

  draw(groups) {
    return groups.flatMap((group) => [span(spaces(1), PLAIN), ...this.framed(this.block(group))]).slice(1);
  }

  drawBare(piece, spans) {
    return this.block([[piece, spans]]).spans;
  }

  framed({ spans, first, last }) {
    return [span(spaces(this.before), colored(null, first)), ...spans, span(spaces(this.after), colored(null, last))];
  }

  block(group) {
    const block = { spans: [], first: null, last: null };
    for (const [piece, spans] of group) {
      if (block.last) block.spans.push(span(this.joinerBefore(piece), colored(["ink", block.last], block.last)));
      const base = filledStyle(piece.styles, block.last);
      block.first ??= base[1];
      block.last = base[1];
      block.spans.push(...spans.map(({ runs, style, link }) => span(runs, onFill(base, style), link ?? piece.link)));
    }
    return block;
  }
}

class Capsules extends Blocks {
  static usualPadding = [0, 0];

  costs() {
    return [cellsOf(this.joints.capsule_open) + cellsOf(this.joints.capsule_close) + super.costs()[0], -1];
  }

  framed(block) {
    const { capsule_open: opening, capsule_close: closing } = this.joints;
    return [span(opening, colored(block.first)), ...super.framed(block), span(closing, colored(block.last))];
  }
}

class Ribbon extends Blocks {
  costs(right) {
    const arrow = cellsOf(this.glyphs(right)[0]);
    return [this.before + this.after + arrow, cellsOf(this.caps(right).flat()) - arrow];
  }

  pointsLeft(right) {
    return this.arrows === "inward" ? right : this.arrows === "left";
  }

  caps(right) {
    const [arrow] = this.glyphs(right);
    const [start, end] = this.pointsLeft(right) ? [arrow, []] : [[], arrow];
    return [this.joints.start_cap ?? start, this.joints.end_cap ?? end];
  }

  glyphs(right) {
    const name = `${this.name}_${this.pointsLeft(right) ? "right" : "left"}`;
    const [arrow, divider] = [this.joints[name], this.joints[`${name}_thin`]];
    const spare = cellsOf(arrow) - cellsOf(divider);
    return [arrow.concat(spaces(-spare)), divider.concat(spaces(spare))];
  }

  draw(groups, right) {
    const blocks = groups.map((group) => this.block(group));
    if (!blocks.length) return [];
    const [start, end] = this.caps(right);
    const ribbon = blocks.flatMap((block, index) => {
      if (!index) return [span(start, colored(block.first)), ...this.framed(block)];
      const fills = [blocks[index - 1].last, block.first];
      return [this.joint(...(this.pointsLeft(right) ? fills.reverse() : fills), right), ...this.framed(block)];
    });
    return [...ribbon, span(end, colored(blocks.at(-1).last))];
  }

  joint(fill, neighbour, right) {
    const [arrow, divider] = this.glyphs(right);
    const isSameFill = String(this.palette.resolve(fill)) === String(this.palette.resolve(neighbour));
    return isSameFill ? span(divider, colored(["ink", fill], fill)) : span(arrow, colored(fill, neighbour));
  }
}

function lookOf(name, layout, sample, palette) {
  const Look = { plain: Plain, blocks: Blocks, capsule: Capsules }[name] ?? Ribbon;
  return new Look(name, layout, jointsOf(layout, sample), palette);
}
