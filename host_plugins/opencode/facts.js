// Gathers the same facts from the different plugin interfaces of OpenCode 1 and 2.
//
// While OpenCode shows a subagent's session, the facts are still those of the session that started it. Otherwise the
// subagent would pass for another session, and its cost would be counted twice.
import { targetArguments } from "./resident.js";

const MOST_FINISHED_SESSIONS = 8;
// These sessions were at work when they were last shown. They can still spend money, and ask for approval.
const leftAtWork = new Set();
// Version 1 keeps only a session's latest messages at hand, so the subagents that those have named are remembered. For
// each session's id, this maps each subagent's id to what that subagent had cost when it was first seen.
const subagentBaselines = new Map();
// For each session's id, this has its last cost and output tokens, and what `/undo` has taken off them so far.
const lastTotals = new Map();

export function factsOfVersion1(api) {
  return withBackground(api.route.current.params?.sessionID, (id) => sessionOfVersion1(api, id));
}

export function factsOfVersion2(context) {
  const shownId = context.ui.router.current().sessionID;
  return withBackground(shownId, (id) => sessionOfVersion2(context, id, id === shownId));
}

/** Return the facts of the session that is shown, with those of the others that were left at work in `background`. */
function withBackground(shownId, factsOf) {
  const shown = factsOf(shownId);
  leftAtWork.delete(shown.session?.id);
  const others = new Map([...leftAtWork].map((id) => [id, factsOf(id)]));
  const finished = [...leftAtWork].filter((id) => !isAtWork(others.get(id)));
  for (const id of finished.slice(0, -MOST_FINISHED_SESSIONS)) {
    leftAtWork.delete(id);
  }
  if (isAtWork(shown)) {
    leftAtWork.add(shown.session.id);
  }
  return { ...shown, background: [...others.values()].filter((facts) => facts.session) };
}

function isAtWork({ session, status, subagents }) {
  return Boolean(session) && (status !== "idle" || subagents.length > 0);
}

/** Return the cost and output tokens that version 1 has taken off a session's totals, as it does after `/undo`. */
function undoneIn({ id, cost, tokens }) {
  const last = lastTotals.get(id) ?? { undone: { cost: 0, output: 0 } };
  const fall = (before, now) => (before > now ? before - now : 0);
  const undone = {
    cost: last.undone.cost + fall(last.cost, cost),
    output: last.undone.output + fall(last.output, tokens?.output),
  };
  lastTotals.set(id, { cost, output: tokens?.output, undone });
  return undone;
}

function sessionOfVersion1({ app, state }, sessionId) {
  const sessions = state.session;
  const modelOf = (provider, id) => state.provider.find((each) => each.id === provider)?.models[id];
  const common = { plugin: "opencode", version: app.version, directory: state.path.directory, session: null };
  let session = sessions.get(sessionId ?? "");
  while (session?.parentID && sessions.get(session.parentID)) {
    session = sessions.get(session.parentID);
  }
  if (!session) {
    return common;
  }

  const statusOf = (id) => sessions.status(id)?.type ?? "idle";
  const repliesOf = (id) => sessions.messages(id).filter((message) => message.role === "assistant");
  const toolPartsIn = (messages) => messages.flatMap(({ id }) => state.part(id)).filter((part) => part.type === "tool");
  const replies = repliesOf(session.id);
  const toolParts = toolPartsIn(replies);
  const baselines = subagentBaselines.get(session.id) ?? new Map();
  subagentBaselines.set(session.id, baselines);
  const noteSubagentsIn = (parts) => {
    for (const part of parts.filter((part) => part.tool === "task")) {
      const child = sessions.get(part.state.metadata?.sessionId ?? "");
      if (child && !baselines.has(child.id)) {
        baselines.set(child.id, child.cost ?? 0);
      }
    }
  };
  noteSubagentsIn(toolParts);
  // A subagent that is at work may start its own, which this loop then reaches too.
  for (const id of baselines.keys()) {
    if (statusOf(id) !== "idle") {
      noteSubagentsIn(toolPartsIn(repliesOf(id)));
    }
  }
  const children = [...baselines.keys()].map((id) => sessions.get(id)).filter(Boolean);
  const family = [session, ...children];
  // OpenCode's own figure for the context is that of this reply.
  const measured = replies.findLast((reply) => reply.tokens.output > 0);
  const newest = replies.at(-1);
  const chosen = session.model ?? (newest && { providerID: newest.providerID, id: newest.modelID });
  return {
    ...common,
    directory: session.directory,
    session: sessionFacts(session, session.cost),
    undone: undoneIn(session),
    // What a subagent spent before this OpenCode started has been counted already.
    subagentCost: children.reduce((sum, child) => sum + (child.cost ?? 0) - baselines.get(child.id), 0),
    model: chosen && modelFacts(chosen, modelOf(chosen.providerID, chosen.id)),
    reply: measured && {
      tokens: measured.tokens,
      limit: modelOf(measured.providerID, measured.modelID)?.limit.context,
    },
    status: statusOf(session.id),
    permissions: family.flatMap(({ id }) => sessions.permission(id)).length,
    questions: family.flatMap(({ id }) => sessions.question(id)).length,
    tools: toolFacts(toolParts, (part) => ({
      name: part.tool,
      started: part.state.time?.start,
      ended: part.state.time?.end,
    })),
    todos: todoFacts(sessions.todo(session.id)),
    subagents: children.filter((child) => statusOf(child.id) !== "idle").map(subagentFacts),
  };
}

function sessionOfVersion2({ app, data, ui }, sessionId, isShown) {
  const sessions = data.session;
  const session = sessionId && sessions.get(sessions.root(sessionId));
  const location = session?.location ?? data.location.default();
  const models = data.location.model.list(location) ?? [];
  const modelOf = ({ providerID, id }) => models.find((each) => each.providerID === providerID && each.id === id);
  const selected = isShown && ui.model?.current();
  const chosen = selected ? { ...selected, id: selected.modelID } : session?.model;
  const common = {
    plugin: "opencode",
    version: app.version,
    directory: location.directory,
    session: null,
    model: chosen && modelFacts(chosen, modelOf(chosen)),
  };
  if (!session) {
    return common;
  }

  const messages = sessions.message.list(session.id);
  const isReply = (message) => message.type === "assistant";
  const toolParts = messages.filter(isReply).flatMap((reply) => reply.content.filter((part) => part.type === "tool"));
  const childIds = sessions.family(session.id).filter((id) => id !== session.id);
  const children = childIds.map((id) => sessions.get(id)).filter(Boolean);
  const family = [session, ...children];
  // OpenCode's own figure for the context is that of this reply.
  const compacted = messages.findLastIndex(
    (message) => message.type === "compaction" && message.status === "completed",
  );
  const measured = messages.slice(compacted + 1).findLast((message) => isReply(message) && message.tokens);
  const lastTodoCall = toolParts.findLast((part) => part.name === "todowrite" && part.state.status === "completed");
  return {
    ...common,
    session: sessionFacts(session, sessions.cost(session.id)),
    reply: measured && { tokens: measured.tokens, limit: modelOf(measured.model)?.limit.context },
    status: sessions.status(session.id),
    permissions: family.flatMap(({ id }) => sessions.permission.list(id) ?? []).length,
    questions: family.flatMap(({ id }) => sessions.form.list(id) ?? []).length,
    tools: toolFacts(toolParts, ({ name, time }) => ({
      name,
      started: time.ran ?? time.created,
      ended: time.completed,
    })),
    todos: todoFacts(lastTodoCall?.state.input.todos),
    subagents: children.filter((child) => sessions.status(child.id) !== "idle").map(subagentFacts),
  };
}

function sessionFacts({ id, title, agent, tokens }, cost) {
  return { id, title, agent, tokens, cost };
}

function modelFacts({ id, variant }, model) {
  return { id, variant, name: model?.name, limit: model?.limit.context };
}

function subagentFacts({ id, agent, title, time }) {
  return { id, agent, title, started: time.created };
}

function todoFacts(todos) {
  return todos?.map(({ content, status }) => ({ content, status }));
}

/** Return the running calls and the one that ended last. `describe` gives a part's name and times. */
function toolFacts(parts, describe) {
  const callOf = (part) => ({ ...describe(part), arguments: targetArguments(part.state.input) });
  const last = parts.findLast((part) => part.state.status === "completed" || part.state.status === "error");
  return {
    running: parts.filter((part) => part.state.status === "running").map(callOf),
    last: last && { ...callOf(last), failed: last.state.status === "error" },
  };
}
