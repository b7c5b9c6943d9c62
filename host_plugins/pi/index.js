// Puts statusline-theme's line in Pi's footer.
import { VERSION } from "@earendil-works/pi-coding-agent";
import { truncateToWidth } from "@earendil-works/pi-tui";

import { ResidentClient, targetArguments } from "./resident.js";

// After any of these, a fact that we send may have changed.
const EVENTS = [
  "agent_start",
  "agent_end",
  "agent_settled",
  "message_end",
  "turn_end",
  "model_select",
  "thinking_level_select",
  "session_compact",
  "session_info_changed",
  "session_tree",
];

export default function (pi) {
  const running = new Map();
  let lastCall;
  let isAsking = false;
  // This does nothing until there is a footer.
  let update = () => {};

  function on(name, record = () => {}) {
    pi.on(name, (event) => {
      record(event);
      // Pi stores a message, and becomes idle, only after it has told its extensions.
      setTimeout(() => update(), 0);
    });
  }

  for (const name of EVENTS) {
    on(name);
  }
  on("ui_prompt_start", () => (isAsking = true));
  on("ui_prompt_end", () => (isAsking = false));
  on("tool_execution_start", ({ toolCallId, toolName, args }) => {
    running.set(toolCallId, { name: toolName, arguments: targetArguments(args), started: Date.now() });
  });
  on("tool_execution_end", ({ toolCallId, isError }) => {
    const call = running.get(toolCallId);
    lastCall = call && { ...call, ended: Date.now(), failed: isError };
    running.delete(toolCallId);
  });

  pi.on("session_start", (_event, context) => {
    running.clear();
    lastCall = undefined;
    if (!context.hasUI) {
      return;
    }
    context.ui.setFooter((tui, _theme, footerData) => {
      let rows = [];
      let width;
      const showRows = (newRows) => {
        rows = newRows;
        tui.requestRender();
      };
      const resident = new ResidentClient({ rows: showRows, notice: (text) => showRows([text]) });
      const activity = () => ({ asking: isAsking, tools: { running: [...running.values()], last: lastCall } });
      update = () => width && resident.update(() => ({ ...sessionFacts(pi, context), ...activity(), width }));
      return {
        render(cells) {
          if (cells !== width) {
            width = cells;
            update();
          }
          // Our footer replaces Pi's, which is where other extensions' statuses would be.
          const statuses = [...footerData.getExtensionStatuses().values()].join(" ").replace(/[\r\n\t]/g, " ");
          // Pi stops on a row that is too wide, as ours are for a moment after a resize.
          return (statuses ? [...rows, statuses] : rows).map((row) => truncateToWidth(row, cells));
        },
        invalidate() {},
        dispose: () => resident.close(),
      };
    });
  });
}

function sessionFacts(pi, context) {
  const session = context.sessionManager;
  const entries = session.getEntries();
  const reply = entries.findLast((entry) => entry.message?.role === "assistant")?.message.usage;
  return {
    plugin: "pi",
    version: VERSION,
    directory: context.cwd,
    session: { id: session.getSessionId(), name: session.getSessionName() },
    model: context.model && { id: context.model.id, name: context.model.name },
    thinking: pi.getThinkingLevel(),
    context: context.getContextUsage() ?? null,
    usage: totalUsage(entries),
    reply: reply && { input: reply.input, cacheRead: reply.cacheRead, cacheWrite: reply.cacheWrite },
    idle: context.isIdle(),
  };
}

/** Add up the usage of all entries, as Pi does for its own footer. */
function totalUsage(entries) {
  const total = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cost: 0 };
  for (const entry of entries) {
    const usage = entry.usage ?? entry.message?.usage;
    if (usage) {
      total.input += usage.input;
      total.output += usage.output;
      total.cacheRead += usage.cacheRead;
      total.cacheWrite += usage.cacheWrite;
      total.cost += usage.cost.total;
    }
  }
  return total;
}
