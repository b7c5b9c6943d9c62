// A stand-in for Pi, which prints its footer once the extension has drawn it.
import extension from "./index.js";

const handlers = {};
extension({ on: (name, handler) => (handlers[name] = handler), getThinkingLevel: () => "off" });
const usage = { input: 1, output: 2, cacheRead: 3, cacheWrite: 4, cost: { total: 0.5 } };
const entries = [{ message: { role: "assistant", usage } }, { type: "compaction", usage }, { message: {} }];
const sessionManager = { getEntries: () => entries, getSessionId: () => "id", getSessionName() {} };
const statuses = {
  getExtensionStatuses: () =>
    new Map([
      ["a", "one\n"],
      ["b", "two"],
    ]),
};
const stay = setInterval(() => {}, 1000);
let footer;
const tui = {
  requestRender() {
    console.log(JSON.stringify(footer.render(80)));
    footer.dispose();
    clearInterval(stay);
  },
};
const ui = { setFooter: (factory) => (footer = factory(tui, {}, statuses)) };
handlers.session_start({}, { hasUI: true, ui, sessionManager, getContextUsage() {}, isIdle: () => false });
handlers.tool_execution_start({ toolCallId: "1", toolName: "bash", args: { command: "ls" } });
footer.render(80);
