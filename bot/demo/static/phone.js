// One phone: its chat, toasts, command menu and message box.

import { drawMessage, element } from "./message.js";

const TOAST_MILLISECONDS = 3000;

export class Phone {
  #drawn = new Map();
  #toastsSeen = null;
  #menu = "";
  #requests = Promise.resolve();

  constructor(index, name, openLink, choose) {
    this.index = index;
    this.name = name;
    this.open = (url) => openLink(url, this);
    this.root = document.querySelector("#phone").content.firstElementChild.cloneNode(true);
    this.root.ariaLabel = name;
    this.part("h2").textContent = name;
    this.part(".avatar").textContent = name.split(" ").at(-1)[0];
    this.tab = element("button", { onclick: () => choose(this) }, name);
    this.#wireComposer();
  }

  // Only a narrow window hides the phones that are not chosen.
  setChosen(isChosen) {
    this.root.classList.toggle("chosen", isChosen);
    this.tab.ariaPressed = isChosen;
    if (isChosen) this.tab.classList.remove("unread");
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  send(text) {
    return this.#post("text", {}, text);
  }

  press(message, data) {
    return this.#post("press", { message }, data);
  }

  show({ messages, toasts, menu }) {
    this.#showMessages(messages);
    this.#showMenu(menu);
    const toast = toasts.slice(this.#toastsSeen ?? toasts.length).findLast(Boolean);
    if (toast) this.#toast(toast);
    this.#toastsSeen = toasts.length;
  }

  // Requests go one at a time, so that messages arrive in the order in which they were sent.
  #post(action, query, body) {
    const url = `phones/${this.index}/${action}?${new URLSearchParams(query)}`;
    this.#requests = this.#requests.then(async () => {
      try {
        const response = await fetch(url, { method: "POST", body });
        if (!response.ok) this.#toast(await response.text());
      } catch {
        this.#toast("Not sent: the demo did not answer.");
      }
    });
    return this.#requests;
  }

  #showMessages(messages) {
    const chat = this.part(".chat");
    const drawn = new Map();
    let newest = null;
    for (const message of messages) {
      const source = JSON.stringify(message);
      const old = this.#drawn.get(message.id);
      const node = old?.source === source ? old.node : drawMessage(message, this);
      if (!old) chat.append(node);
      else if (node !== old.node) old.node.replaceWith(node);
      if (node !== old?.node && message === messages.at(-1)) newest = node;
      drawn.set(message.id, { source, node });
    }
    for (const [id, { node }] of this.#drawn) if (!drawn.has(id)) node.remove();
    this.#drawn = drawn;
    if (newest) {
      this.tab.classList.toggle("unread", !this.root.matches(".chosen"));
      // A reply taller than the screen is read from its top, which may be a chart.
      const above = newest.previousElementSibling;
      const top = newest.matches(".from-bot:has(img) + .from-bot") ? above : newest;
      const reveal = () => (chat.scrollTop = top.offsetTop - 8);
      reveal();
      top.querySelector("img")?.addEventListener("load", reveal);
    }
  }

  #showMenu(menu) {
    if (this.#menu === JSON.stringify(menu)) return;
    this.#menu = JSON.stringify(menu);
    this.part(".commands").disabled = !menu.length;
    this.part(".menu").replaceChildren(...menu.map(({ command, description }) =>
      element("button", { onclick: () => this.send(`/${command}`) },
        element("b", {}, `/${command}`), element("span", {}, description))));
  }

  #toast(text) {
    const toast = element("p", {}, text);
    this.part(".toast").replaceChildren(toast);
    setTimeout(() => toast.remove(), TOAST_MILLISECONDS);
  }

  #wireComposer() {
    const [form, box, picker, menu] = ["form", "textarea", "input", ".menu"].map(this.part, this);
    const take = () => {
      const text = box.value.trim();
      box.value = "";
      box.oninput();
      return text;
    };
    box.oninput = () => {
      box.style.height = "auto";
      box.style.height = `${box.scrollHeight}px`;
    };
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      const text = take();
      if (text) this.send(text);
    };
    this.part(".attach").onclick = () => picker.click();
    picker.onchange = async () => {
      const [file] = picker.files;
      if (file) await this.#post("file", { name: file.name, caption: take() }, file);
      picker.value = "";
    };
    document.addEventListener("click", ({ target }) => {
      menu.hidden = !(menu.hidden && this.part(".commands").contains(target));
    });
    document.addEventListener("keydown", ({ key }) => (menu.hidden ||= key === "Escape"));
  }
}
