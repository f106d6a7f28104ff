// Follows the demo's state, and shows the phones and the next step.

import { element } from "./message.js";
import { Phone } from "./phone.js";

// Slower than the bot's guard against double taps, and than Telegram's limit for one chat.
const ANSWER_MILLISECONDS = 1100;

const [stages, advice, next, join] = ["stages", "advice", "next", "join"].map((id) =>
  document.getElementById(id));
const phones = new Map();
let state = null;
let repeating = null;

function openLink(address, phone) {
  const url = new URL(address);
  if (url.host !== "t.me" || url.pathname !== `/${state.username}`) {
    window.open(url, "_blank", "noreferrer");
    return;
  }
  const start = `/start ${url.searchParams.get("start") ?? ""}`;
  if (phone.index > 0) {
    phone.send(start);
    return;
  }
  // A teacher's link is meant for somebody else's phone.
  join.returnValue = "";
  join.onclose = () => phones.get(join.returnValue)?.send(start);
  join.showModal();
}

function showPhones() {
  state.phones.forEach((view, index) => {
    if (!phones.has(view.name)) {
      phones.set(view.name, new Phone(index, view.name, openLink));
      document.getElementById("phones").append(phones.get(view.name).root);
    }
    phones.get(view.name).show(view);
  });
  showStatus(state.online ? `chat with @${state.username}` : "the bot is starting…");
}

function showStatus(text) {
  for (const phone of phones.values()) phone.part(".status").textContent = text;
}

function showStep({ stage, advice: text, label, actions, repeats }) {
  const reached = state.stages.includes(stage) ? state.stages.indexOf(stage) : Infinity;
  stages.replaceChildren(...state.stages.map((name, index) => element("li", {
    className: index < reached ? "done" : "",
    ariaCurrent: index === reached ? "step" : null,
  }, name)));
  if (advice.textContent !== text) advice.textContent = text;
  if (!repeats) stopRepeating();
  next.textContent = repeating ? "Let me answer" : label;
  next.hidden = !label;
  next.disabled = !repeating && !actions.length;
}

function act() {
  for (const { phone, text, message } of state.step.actions) {
    if (message) phones.get(phone).press(message, text);
    else phones.get(phone).send(text);
  }
}

function stopRepeating() {
  clearInterval(repeating);
  repeating = null;
}

next.onclick = () => {
  if (repeating) {
    stopRepeating();
  } else {
    act();
    if (state.step.repeats) repeating = setInterval(act, ANSWER_MILLISECONDS);
  }
  showStep(state.step);
  // Until the next state arrives, a second click would do the same thing again.
  next.disabled ||= !state.step.repeats;
};

async function fetchState() {
  try {
    return await (await fetch(`state?seen=${state?.version}`)).json();
  } catch {
    return null;
  }
}

while ((state = await fetchState())) {
  showPhones();
  showStep(state.step);
}
stopRepeating();
document.body.classList.add("stopped");
advice.textContent = "The demo has stopped. Run “make demo” to start it again.";
next.hidden = true;
showStatus("offline");
