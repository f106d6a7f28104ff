// Draws one message. All text goes in as text nodes, never as markup.

const TAGS = {
  bold: "b", italic: "i", underline: "u", strikethrough: "s", code: "code", pre: "pre",
  blockquote: "blockquote", expandable_blockquote: "blockquote",
};

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function drawMessage(message, phone) {
  const clock = new Date(message.time * 1000).toLocaleTimeString([], {
    hour: "2-digit", minute: "2-digit", hourCycle: "h23",
  });
  const bubble = element("div", { className: "bubble" },
    ...(message.file ? [drawFile(message)] : []),
    element("span", { className: "text", dir: "auto" }, ...drawRuns(message.runs, phone)),
    element("time", {}, clock));
  const rows = message.keyboard.map((row) =>
    element("div", { className: "row" }, ...row.map((key) => drawKey(key, message, phone))));
  const side = message.fromBot ? "from-bot" : "from-user";
  return element("article", { className: `message ${side}` }, bubble, ...rows);
}

function drawRuns(runs, phone) {
  return runs.map((run) => {
    if (!run.kind) return run.text;
    const inner = drawRuns(run.runs, phone);
    if (run.kind in TAGS) return element(TAGS[run.kind], {}, ...inner);
    if (run.kind === "spoiler") {
      return element("span", { className: "spoiler", tabIndex: 0 }, ...inner);
    }
    const isCommand = run.kind === "bot_command";
    const onclick = (event) => {
      event.preventDefault();
      if (isCommand) phone.send(run.target);
      else phone.open(run.target);
    };
    return element("a", { href: isCommand ? "#" : run.target, onclick }, ...inner);
  });
}

function drawKey(key, message, phone) {
  const onclick = () => (key.url ? phone.open(key.url) : phone.press(message.id, key.data));
  return element("button", { className: key.url ? "key outward" : "key", onclick }, key.text);
}

function drawFile({ kind, file }) {
  if (kind === "photo") {
    const picture = element("img", { src: file.url, alt: "Picture" });
    return element("a", { className: "picture", href: file.url, target: "_blank" }, picture);
  }
  const size = file.size < 1000 ? `${file.size} bytes` : `${Math.round(file.size / 1000)} kB`;
  return element("a", { className: "file", href: file.url, download: file.name },
    element("b", {}, file.name), element("small", {}, size));
}
