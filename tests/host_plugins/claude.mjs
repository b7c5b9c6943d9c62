// A stand-in for Claude Code, which asks the mod for four rows and prints them.
import { register } from "./hooks/rows.js";

let hook;
register((_event, _matcher, given) => (hook = given));
const $ = {
  clock: { sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)) },
  session: { id: async () => "id", cwd: async () => "/" },
  process: {
    hookEnv: async () => ({}),
    async run(_command, { stdin }) {
      const { columns, tasks } = JSON.parse(stdin);
      if (columns === 9) throw new Error("it cannot start");
      return {
        stdout: tasks.map(({ id }) => JSON.stringify({ id, content: `${columns} of ${tasks.length}` })).join("\n"),
      };
    },
  },
};
const agents = [
  { id: "a", columns: 80 },
  { id: "b", columns: 80 },
  { id: "c", columns: 80, parentId: "a" },
  { id: "d", columns: 9 },
];
console.log(JSON.stringify(await Promise.all(agents.map((props) => hook($, { props }, (event) => event.props.body)))));
