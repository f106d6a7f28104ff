// Follows the demo's state, and shows the phones and the next step.

import { element } from "./message.js";
import { Phone } from "./phone.js";

// Longer than the bot's guard against double taps.
const REST_MILLISECONDS = 900;
// Longer than that guard too, and within Telegram's limit for one chat.
const ANSWER_MILLISECONDS = 1100;

const [stages, advice, next, join, tabs] = ["stages", "advice", "next", "join", "tabs"].map((id) =>
  document.getElementById(id));
const phones = new Map();
let state = null;
let repeating = null;
let resting = false;

function choose(chosen) {
  for (const phone of phones.values()) phone.setChosen(phone === chosen);
}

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
  join.onclose = () => {
    const learner = phones.get(join.returnValue);
    learner?.send(start);
    choose(learner ?? phone);
  };
  join.showModal();
}

function showPhones() {
  state.phones.forEach((view, index) => {
    if (!phones.has(view.name)) {
      const phone = new Phone(index, view.name, openLink, choose);
      phones.set(view.name, phone);
      phone.setChosen(index === 0);
      document.getElementById("phones").append(phone.root);
      tabs.append(phone.tab);
    }
    phones.get(view.name).show(view);
  });
  showStatus(state.online ? `chat with @${state.username}` : "the bot is starting…");
}

function showStatus(text) {
  for (const phone of phones.values()) phone.part(".status").textContent = text;
}

function showStep({ stage, advice: text, label, moves, repeats }) {
  const reached = state.stages.includes(stage) ? state.stages.indexOf(stage) : Infinity;
  stages.replaceChildren(...state.stages.map((name, index) => element("li", {
    className: index < reached ? "done" : "",
    ariaCurrent: index === reached ? "step" : null,
  }, name)));
  if (advice.textContent !== text) advice.textContent = text;
  next.textContent = repeating && repeats ? "Let me answer" : label;
  next.hidden = !label;
  next.disabled = resting || (repeating ? !repeats : !moves.length);
}

function act() {
  for (const { phone, text, message } of state.step.moves) {
    if (message) phones.get(phone).press(message, text);
    else phones.get(phone).send(text);
  }
}

// Decided here, as a quiz can look finished for a moment between two of the bot's messages.
function repeat() {
  if (state.step.repeats) act();
  else stopRepeating();
  showStep(state.step);
}

function stopRepeating() {
  clearInterval(repeating);
  repeating = null;
}

next.onclick = () => {
  if (repeating) {
    stopRepeating();
  } else {
    choose(phones.get(state.step.moves[0].phone));
    act();
    if (state.step.repeats) repeating = setInterval(repeat, ANSWER_MILLISECONDS);
  }
  // A double click must not take two steps.
  resting = true;
  showStep(state.step);
  setTimeout(() => {
    resting = false;
    if (state) showStep(state.step);
  }, REST_MILLISECONDS);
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
