// Has statusline-theme draw the row of each of Claude Code's subagents.
import { command } from "../command.js";

// Claude Code asks for each row apart. Those that it asks for within this time are drawn in one call.
const GATHER_MS = 20;
const ANSWER_MS = 4000;
// The connector before a nested agent's row takes this many cells for each level.
const CELLS_PER_LEVEL = 2;
const PASSED_PROPS = [
  "id",
  "name",
  "status",
  "label",
  "model",
  "startTime",
  "tokenCount",
  "tokenSamples",
  "contextWindowSize",
  "cost",
];

export function register(on) {
  // The calls that are still gathering tasks, by the width of their rows.
  const batches = new Map();
  const depths = new Map();

  on("ui.render", { component: "AgentRow" }, async ($, event, next) => {
    const { props } = event;
    const depth = props.parentId ? (depths.get(props.parentId) ?? 0) + 1 : 0;
    depths.set(props.id, depth);
    const columns = props.columns ? props.columns - CELLS_PER_LEVEL * depth : 0;
    if (!batches.has(columns)) {
      const tasks = [];
      const rows = (async () => {
        try {
          await $.clock.sleep(GATHER_MS);
        } finally {
          batches.delete(columns);
        }
        const payload = { session_id: await $.session.id(), cwd: await $.session.cwd(), columns, tasks };
        const options = { stdin: JSON.stringify(payload), env: await $.process.hookEnv(), timeoutMs: ANSWER_MS };
        const { stdout } = await $.process.run(command, options);
        return stdout
          .split("\n")
          .filter(Boolean)
          .map((line) => JSON.parse(line));
      })();
      batches.set(columns, { tasks, rows });
    }
    const batch = batches.get(columns);
    batch.tasks.push(taskOf(props));
    // Without an answer, Claude Code draws its own row.
    const rows = await batch.rows.catch(() => []);
    const body = rows.find((row) => row.id === props.id)?.content;
    return next(body ? { ...event, props: { ...props, body } } : event);
  });
}

function taskOf(props) {
  return { agentType: props.type, ...Object.fromEntries(PASSED_PROPS.map((name) => [name, props[name]])) };
}
