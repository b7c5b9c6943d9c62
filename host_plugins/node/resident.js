// Carries a host's facts to statusline-theme, and the rows back. The rows are drawn by a resident, a child process that
// reads one payload on each line and answers each with one line. Nothing here waits for it.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import { command } from "./command.js";

const NOTICE = "statusline-theme does not answer; reinstall it, then run `statusline-theme install` or `uninstall`";
const UNREADABLE = "statusline-theme cannot read this version of its host; upgrade statusline-theme";
// When the facts cannot be gathered this many times in a row, the host's interface has changed.
const MOST_FAILURES = 5;
// Changes often come several at a time, and only the last needs drawing.
const GATHER_MS = 100;
// The resident keeps to shorter deadlines, so one that takes this long has hung.
const ANSWER_MS = 10_000;
const RETRY_MS = 30_000;

export class ResidentClient {
  #show;
  #child;
  #hasAnswered = false;
  #timer;
  #timerIsForChange = false;
  #isWaiting = false;
  #isClosed = false;
  #failures = 0;
  #latest;
  #sent;

  /** `show` has the functions `rows`, which paints an answer's rows, and `notice`, which shows a plain text. */
  constructor(show) {
    this.#show = show;
  }

  /** Have the line drawn for the facts that `gather` returns, unless they are those that were drawn last. */
  update(gather) {
    try {
      this.#latest = JSON.stringify(gather());
    } catch {
      // A host's data can be half loaded, so the last line stays for now.
      this.#failures += 1;
      if (this.#failures === MOST_FAILURES && !this.#isWaiting) {
        this.#showUnreadable();
      }
      return;
    }
    this.#failures = 0;
    if (this.#latest !== this.#sent && !this.#isWaiting && !this.#timerIsForChange && !this.#isRetrying()) {
      this.#after(GATHER_MS, () => this.#send());
      this.#timerIsForChange = true;
    }
  }

  /** Let the resident end, and stop calling it. */
  close() {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#child?.stdin?.end();
  }

  /** Replace the line with a notice, until the facts can be gathered again. */
  #showUnreadable() {
    this.#sent = undefined;
    this.#after(GATHER_MS, () => this.#show.notice(UNREADABLE));
  }

  #isRetrying() {
    return !this.#child && this.#sent !== undefined;
  }

  /** Set the one timer. An error in `action` must not reach the host. */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timerIsForChange = false;
    if (!this.#isClosed) {
      this.#timer = setTimeout(() => this.#guarded(action), milliseconds);
      this.#timer.unref?.();
    }
  }

  #guarded(action) {
    try {
      action();
    } catch {
      this.#giveUpOn(this.#child);
    }
  }

  #send() {
    this.#sent = this.#latest;
    this.#child ??= this.#start();
    this.#isWaiting = true;
    this.#after(ANSWER_MS, () => this.#giveUpOn(this.#child));
    this.#child.stdin.write(`${this.#sent}\n`);
  }

  #start() {
    const [program, ...words] = command;
    const child = spawn(program, words, { stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
    child.on("error", () => this.#giveUpOn(child));
    child.on("exit", () => this.#giveUpOn(child));
    child.stdin.on("error", () => this.#giveUpOn(child));
    createInterface({ input: child.stdout }).on("line", (line) => {
      if (child === this.#child && !this.#isClosed) {
        this.#guarded(() => this.#receive(JSON.parse(line)));
      }
    });
    // The resident must not keep the host from ending. It ends by itself when its input closes.
    for (const handle of [child, child.stdin, child.stdout]) {
      handle.unref?.();
    }
    return child;
  }

  #receive({ rows, refresh }) {
    this.#isWaiting = false;
    this.#hasAnswered = true;
    if (this.#failures >= MOST_FAILURES) {
      this.#showUnreadable();
      return;
    }
    this.#after(this.#latest === this.#sent ? Math.max(refresh * 1000 || RETRY_MS, GATHER_MS) : GATHER_MS, () =>
      this.#send(),
    );
    this.#show.rows(rows);
  }

  /** End a resident that has failed. One that has worked is replaced at once, and any other after a while. */
  #giveUpOn(child) {
    if (child !== this.#child || this.#isClosed) {
      return;
    }
    const hadWorked = this.#hasAnswered;
    this.#child = undefined;
    this.#hasAnswered = false;
    this.#isWaiting = false;
    this.#after(hadWorked ? 1000 : RETRY_MS, () => this.#send());
    try {
      child?.kill("SIGKILL");
      if (!hadWorked) {
        this.#show.notice(NOTICE);
      }
    } catch {
      // The host is closing its screen.
    }
  }
}

/** Return those of a tool's arguments that say what it works on. The others may hold whole files. */
export function targetArguments(all) {
  const { command, description, path, filePath, url } = all ?? {};
  return { command, description, path, filePath, url };
}
