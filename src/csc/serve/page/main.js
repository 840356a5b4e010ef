// Connects mouse and keyboard to the decisions.
import { Decisions } from "./decisions.js";
import { NeedsKey, post, upload } from "./server.js";
import { View, byId } from "./view.js";
import { say, switchLanguage, translate } from "./words.js";

let file, decisions, view, current, checking, retry;

function tell(message = "", isError = false) {
  Object.assign(byId("status"), { textContent: message, className: isError ? "error" : "" });
}

async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (error.name === "AbortError") return;
    tell(error.message, true);
    if (error instanceof NeedsKey) {
      retry = work;
      byId("key-form").hidden = false;
      byId("key").focus();
    }
  }
}

const pasted = () => file.encoding;
const mayLeave = () => !decisions?.canUndo || confirm(say("discard"));

function showReview(shown) {
  byId("review").hidden = !shown;
  byId("compose").hidden = shown;
  byId(shown ? "text" : "input").focus({ preventScroll: true });
  if (!shown) decisions = view = current = undefined;
}

async function check(chosen, encoding) {
  checking?.abort();
  const mine = (checking = new AbortController());
  showReview(false);
  tell(say("checking"));
  byId("cancel").hidden = false;
  try {
    const sent = await upload(chosen, encoding);
    const found = await (await post("review", sent, byId("key").value, mine.signal)).json();
    file = sent;
    decisions = new Decisions(found, JSON.parse(localStorage.getItem("words") ?? "[]"));
    view = new View(decisions, actions);
    showReview(true);
    advance();
  } finally {
    if (checking === mine) byId("cancel").hidden = true;
  }
}

function select(suspect) {
  current = suspect && decisions.state(suspect) ? suspect : undefined;
  tell();
  view.draw(current);
  view.reveal(current);
}

// The first suspect after the current one that passes `wanted`, going round at the end.
function following(wanted, backwards = false) {
  const all = backwards ? decisions.suspects.toReversed() : decisions.suspects;
  const start = all.indexOf(current) + 1;
  return [...all.slice(start), ...all.slice(0, start)].find((s) => wanted(decisions.state(s)));
}

function advance() {
  byId("text").focus({ preventScroll: true });
  select(following((state) => state === "open"));
}

// Another tab may have changed the stored words, so only this one's changes are written.
function changingWords(change) {
  const before = decisions.words;
  const result = change();
  const stored = JSON.parse(localStorage.getItem("words") ?? "[]");
  const kept = stored.filter((word) => decisions.words.includes(word) || !before.includes(word));
  const added = decisions.words.filter((word) => !before.includes(word));
  localStorage.setItem("words", JSON.stringify([...new Set([...kept, ...added])]));
  return result;
}

function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// In quotation marks, with its marks escaped, any word reads back as itself.
const MARK = /[^\p{L}\p{N}]/gu;
const dictionaryLine = (word) => (word.match(MARK) ? `"${word.replace(MARK, "\\$&")}"\n` : `${word}\n`);

const actions = {
  select,
  next: () => select(following(Boolean)),
  previous: () => select(following(Boolean, true)),
  accept(option) {
    if (!current?.options[option]?.pieces) return;
    decisions.accept(current, option);
    advance();
  },
  reject() {
    if (!current) return;
    decisions.reject(current);
    advance();
  },
  removeWord(word) {
    changingWords(() => decisions.removeWord(word));
    select(current);
  },
  undo() {
    if (decisions.canUndo) select(changingWords(() => decisions.undo()) ?? current);
  },
  check() {
    const text = new File([byId("input").value], "text.txt");
    if (text.size) attempt(() => check(text, "utf-8"));
  },
  open: () => byId("file").click(),
  cancel() {
    checking.abort();
    tell();
  },
  back() {
    if (pasted()) byId("input").value = decisions.result();
    if (pasted() || mayLeave()) showReview(false);
  },
  async copy() {
    try {
      await navigator.clipboard.writeText(decisions.result());
      tell(say("copied"));
    } catch {
      tell(say("notCopied"), true);
    }
  },
  download: () =>
    attempt(async () => {
      save(file.name, await (await post("edit", { ...file, changes: decisions.changes() }, byId("key").value)).blob());
    }),
  "save-words": () => save("dictionary.txt", decisions.words.map(dictionaryLine).join("")),
  "save-pairs"() {
    const lines = decisions.pairs().map((pair) => `${JSON.stringify(pair)}\n`);
    if (lines.length) save("pairs.jsonl", lines.join(""));
    else tell(say("noPairs"), true);
  },
  language() {
    switchLanguage();
    view?.draw(current);
  },
};

for (const button of document.querySelectorAll("button[id]")) button.onclick = () => actions[button.id]();

byId("threshold").oninput = ({ target }) => {
  decisions.threshold = target.valueAsNumber;
  if (!(current && decisions.state(current))) current = following((state) => state === "open");
  view.draw(current);
};

byId("word-form").onsubmit = (event) => {
  event.preventDefault();
  if (changingWords(() => decisions.addWord(byId("word").value.trim(), current))) advance();
  else tell(say("notThisWord"), true);
};

byId("key-form").onsubmit = (event) => {
  event.preventDefault();
  event.target.hidden = true;
  attempt(retry);
};

function take([chosen]) {
  if (chosen && mayLeave()) attempt(() => check(chosen));
}

byId("file").onchange = ({ target }) => {
  take(target.files);
  target.value = "";
};

document.ondragover = document.ondrop = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop") take(event.dataTransfer.files);
};

// By the key's place, which an input method does not change.
const KEYS = {
  ArrowDown: actions.next,
  ArrowUp: actions.previous,
  KeyJ: actions.next,
  KeyK: actions.previous,
  Enter: () => actions.accept(0),
  Digit1: () => actions.accept(0),
  Digit2: () => actions.accept(1),
  Digit3: () => actions.accept(2),
  KeyR: actions.reject,
  KeyD: () => byId("word").focus(),
  KeyU: actions.undo,
};

function shortcut({ code, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey) {
    if (!decisions) return code === "Enter" && actions.check;
    return code === "KeyZ" && !target.matches("#word, #key") && actions.undo;
  }
  if (!decisions || altKey) return undefined;
  if (target.matches("#word, #key")) return code === "Escape" && (() => byId("text").focus());
  const ownKeys = { BUTTON: "Enter", SUMMARY: "Enter", INPUT: "Arrow" }[target.tagName];
  return !code.startsWith(ownKeys) && KEYS[code];
}

document.onkeydown = (event) => {
  const action = !event.isComposing && shortcut(event);
  if (!action) return;
  event.preventDefault();
  action();
};

window.onbeforeunload = (event) => {
  if (decisions?.canUndo) event.preventDefault();
};

translate();
