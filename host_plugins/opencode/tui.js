// Puts statusline-theme's line at the bottom of OpenCode. Version 1 calls `tui`, and version 2 calls `setup`.
import { RGBA, StyledText, TextAttributes, TextRenderable } from "@opentui/core";
import { createEffect, createRoot, createSignal } from "solid-js";

import { factsOfVersion1, factsOfVersion2 } from "./facts.js";
import { ResidentClient } from "./resident.js";

// OpenCode's own footer keeps this many cells free on each side.
const MARGIN = 2;
const ATTRIBUTES = {
  bold: TextAttributes.BOLD,
  dim: TextAttributes.DIM,
  italic: TextAttributes.ITALIC,
  underline: TextAttributes.UNDERLINE,
  blink: TextAttributes.BLINK,
  strike: TextAttributes.STRIKETHROUGH,
};

export default {
  id: "statusline-theme",

  async tui(api) {
    const colors = () => ({ text: api.theme.current.text, background: api.theme.current.background });
    const line = startLine(api.renderer, () => factsOfVersion1(api), colors);
    api.slots.register({ slots: { app_bottom: line.render } });
    api.lifecycle.onDispose(line.stop);
  },

  setup(context) {
    const colors = () => ({ text: context.theme.text.base, background: context.theme.background.base });
    const line = startLine(context.renderer, () => factsOfVersion2(context), colors);
    context.ui.slot({ append: "app", render: line.render });
    return line.stop;
  },
};

/**
 * Keep a line up to date. Return its `render` function for a slot, and `stop`.
 *
 * OpenCode's data is reactive, so each effect runs again when, and only when, something that it has read changes.
 */
function startLine(renderer, gatherFacts, hostColors) {
  return createRoot((disposeEffects) => {
    const [rows, setRows] = createSignal([]);
    const [width, setWidth] = createSignal(renderer.width);
    const [view, setView] = createSignal();
    const resident = new ResidentClient({ rows: setRows, notice: (text) => setRows([[{ text }]]) });
    const followResize = () => setWidth(renderer.width);
    renderer.on("resize", followResize);

    createEffect(() => resident.update(() => ({ width: width() - 2 * MARGIN, ...gatherFacts() })));
    createEffect(() => {
      try {
        paint(view(), rows(), hostColors());
      } catch {
        // An error in an effect would take down the host's whole screen.
      }
    });
    return {
      render: () => setView(new TextRenderable(renderer, { wrapMode: "none", marginLeft: MARGIN, flexShrink: 0 })),
      stop() {
        renderer.off("resize", followResize);
        resident.close();
        disposeEffects();
      },
    };
  });
}

function paint(view, rows, hostColors) {
  if (view && !view.isDestroyed) {
    const spans = rows.flatMap((row, index) => (index ? [{ text: "\n" }, ...row] : row));
    view.content = new StyledText(spans.map((span) => chunkOf(span, hostColors)));
    view.visible = rows.length > 0;
  }
}

function chunkOf({ text, color, background, attributes = [], link }, hostColors) {
  // Without a colour, OpenCode would draw text white whatever its theme.
  let fg = rgbaOf(color) ?? hostColors.text;
  let bg = rgbaOf(background);
  if (attributes.includes("reverse")) {
    [fg, bg] = [bg ?? hostColors.background, fg];
  }
  const bits = attributes.reduce((all, name) => all | (ATTRIBUTES[name] ?? 0), 0);
  return { __isChunk: true, text, fg, bg, attributes: bits, link: link && { url: link } };
}

/** A colour is the number of one of the terminal's own, or `#rrggbb`. */
function rgbaOf(color) {
  if (color === undefined) {
    return undefined;
  }
  return typeof color === "number" ? RGBA.fromIndex(color) : RGBA.fromHex(color);
}
