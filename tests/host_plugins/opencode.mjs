// Prints the facts of a stand-in for each OpenCode. In both, the user looks at a subagent that waits for approval.
import { factsOfVersion1, factsOfVersion2 } from "./facts.js";

const TOKENS = { input: 1834, output: 262, reasoning: 0, cache: { read: 13610, write: 0 } };
const SESSIONS = {
  root: {
    id: "root",
    title: "Demo",
    directory: "/demo",
    location: { directory: "/demo" },
    cost: 1,
    model: { id: "m", providerID: "p" },
  },
  child: { id: "child", parentID: "root", agent: "explore", title: "Look", cost: 2, time: { created: 1 } },
};
const MODEL = { id: "m", providerID: "p", name: "Model", limit: { context: 200000 } };

const version1 = {
  app: {},
  route: { current: { params: { sessionID: "child" } } },
  state: {
    path: {},
    provider: [{ id: "p", models: { m: MODEL } }],
    part: (id) =>
      id === "new"
        ? [
            {
              type: "tool",
              tool: "task",
              state: { status: "running", input: { prompt: "private" }, metadata: { sessionId: "child" } },
            },
          ]
        : [],
    session: {
      get: (id) => SESSIONS[id],
      status: () => ({ type: "busy" }),
      question: () => [],
      permission: (id) => (id === "child" ? [{}] : []),
      todo: () => [{ content: "Fix", status: "in_progress" }],
      messages: () => [
        { id: "old", role: "assistant", providerID: "p", modelID: "m", tokens: TOKENS },
        { id: "new", role: "assistant", providerID: "p", modelID: "m", tokens: { output: 0 } },
      ],
    },
  },
};
console.log(JSON.stringify(factsOfVersion1(version1)));

const version2 = {
  app: {},
  ui: { router: { current: () => ({ sessionID: "child" }) } },
  data: {
    location: { model: { list: () => [MODEL] } },
    session: {
      get: (id) => SESSIONS[id],
      root: () => "root",
      family: () => ["root", "child"],
      cost: () => 1,
      status: () => "running",
      permission: { list: (id) => (id === "child" ? [{}] : undefined) },
      form: { list: () => undefined },
      message: {
        list: () => [
          {
            type: "assistant",
            model: MODEL,
            tokens: TOKENS,
            content: [
              {
                type: "tool",
                name: "todowrite",
                time: {},
                state: { status: "completed", input: { todos: [{ content: "Fix", status: "in_progress" }] } },
              },
            ],
          },
          {
            type: "assistant",
            content: [
              { type: "tool", name: "subagent", time: {}, state: { status: "running", input: { prompt: "private" } } },
            ],
          },
        ],
      },
    },
  },
};
console.log(JSON.stringify(factsOfVersion2(version2)));

// The user then goes to the start page, and the subagent spends more.
SESSIONS.child.cost += 3;
version1.route.current = {};
version2.ui.router.current = () => ({});
version2.data.location.default = () => ({});
console.log(JSON.stringify(factsOfVersion1(version1)));
console.log(JSON.stringify(factsOfVersion2(version2)));
