// Gathers the same facts from the different plugin interfaces of OpenCode 1 and 2.
//
// While OpenCode shows a subagent's session, the facts are still those of the session that started it. Otherwise the
// subagent would pass for another session, and its cost would be counted twice.
import { targetArguments } from "./resident.js";

// Version 1 keeps only a session's latest messages at hand, so the subagents that they have named are remembered here.
const childIdsBySession = new Map();

function childIdsOf(sessionId) {
  if (!childIdsBySession.has(sessionId)) {
    childIdsBySession.set(sessionId, new Set());
  }
  return childIdsBySession.get(sessionId);
}

export function factsOfVersion1({ app, route, state }) {
  const sessions = state.session;
  const modelOf = (provider, id) => state.provider.find((each) => each.id === provider)?.models[id];
  const common = { version: app.version, directory: state.path.directory, session: null };
  let session = sessions.get(route.current.params?.sessionID ?? "");
  while (session?.parentID && sessions.get(session.parentID)) {
    session = sessions.get(session.parentID);
  }
  if (!session) {
    return common;
  }

  const replies = sessions.messages(session.id).filter((message) => message.role === "assistant");
  const toolParts = replies.flatMap((reply) => state.part(reply.id)).filter((part) => part.type === "tool");
  const childIds = childIdsOf(session.id);
  for (const part of toolParts.filter((part) => part.tool === "task")) {
    childIds.add(part.state.metadata?.sessionId ?? "");
  }
  const children = [...childIds].map((id) => sessions.get(id)).filter(Boolean);
  const family = [session, ...children];
  const statusOf = ({ id }) => sessions.status(id)?.type ?? "idle";
  // OpenCode's own figure for the context is that of this reply.
  const measured = replies.findLast((reply) => reply.tokens.output > 0);
  const newest = replies.at(-1);
  const chosen = session.model ?? (newest && { providerID: newest.providerID, id: newest.modelID });
  return {
    ...common,
    directory: session.directory,
    session: sessionFacts(session, session.cost),
    subagentCost: children.reduce((sum, child) => sum + (child.cost ?? 0), 0),
    model: chosen && modelFacts(chosen, modelOf(chosen.providerID, chosen.id)),
    reply: measured && {
      tokens: measured.tokens,
      limit: modelOf(measured.providerID, measured.modelID)?.limit.context,
    },
    status: statusOf(session),
    permissions: family.flatMap(({ id }) => sessions.permission(id)).length,
    questions: family.flatMap(({ id }) => sessions.question(id)).length,
    tools: toolFacts(toolParts, (part) => ({
      name: part.tool,
      started: part.state.time?.start,
      ended: part.state.time?.end,
    })),
    todos: todoFacts(sessions.todo(session.id)),
    subagents: children.filter((child) => statusOf(child) !== "idle").map(subagentFacts),
  };
}

export function factsOfVersion2({ app, data, ui }) {
  const sessions = data.session;
  const shownId = ui.router.current().sessionID;
  const session = shownId && sessions.get(sessions.root(shownId));
  const location = session?.location ?? data.location.default();
  const models = data.location.model.list(location) ?? [];
  const modelOf = ({ providerID, id }) => models.find((each) => each.providerID === providerID && each.id === id);
  const selected = ui.model?.current();
  const chosen = selected ? { ...selected, id: selected.modelID } : session?.model;
  const common = {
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
