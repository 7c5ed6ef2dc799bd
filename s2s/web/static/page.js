// The page around the viewer: it sends changes to the server, and keeps the address bar up to date.

const POLL_MILLISECONDS = 400;
const TYPING_MILLISECONDS = 450;
const LATE_MILLISECONDS = 300;
const NEW_HISTORY_ENTRY = ["tab", "model", "text", "lesson", "page"];

// A frame may be denied storage. Then it lasts as long as the page.
const kept = (() => {
  try {
    return localStorage;
  } catch {
    return {};
  }
})();

class Page {
  constructor(root, first) {
    Object.assign(this, { root, views: root.querySelector(".views"), trouble: root.querySelector("[data-trouble]") });
    this.viewer = new Viewer(root, { ask: (changes) => this.ask(changes), onChange: (changes) => this.onLocalChange(changes) });
    this.waiting = [];
    this.theme = new URLSearchParams(location.search).get("__theme");
    this.setTheme(["dark", "light"].includes(this.theme) ? this.theme : kept.s2sTheme);
    for (const type of ["submit", "keydown", "change", "input", "click"]) root.addEventListener(type, (event) => this[type](event));
    addEventListener("popstate", ({ state }) => state && this.restore(state));
    const before = history.state;
    this.show(first, {});
    // The server does not know who asks for the page, so their own models come a moment later.
    if (before?.private) this.restore(before);
    else if (kept.s2sVisitor && !first.regions.alert) this.ask({});
  }

  restore({ view }) {
    this.viewer.state = view;
    this.ask({});
  }

  // One request at a time. Of several changes to the same keys, only the latest is sent.
  ask(changes) {
    const keys = (each) => Object.keys(each).join();
    if (this.waiting.length && keys(this.waiting.at(-1)) === keys(changes)) this.waiting.pop();
    this.waiting.push(changes);
    if (!this.sending) this.send();
  }

  async send() {
    clearTimeout(this.poll);
    this.sending = true;
    this.viewer.drawing.stopPreparing();
    // Only a late answer fades the old view: even a delayed CSS transition would repaint it at once.
    const fading = setInterval(() => this.views.classList.toggle("late", this.views.ariaBusy === "true"), LATE_MILLISECONDS);
    while (this.waiting.length) {
      const asked = this.waiting.shift();
      const { upload, ...changes } = asked;
      this.views.ariaBusy = Object.keys(asked).length > 0;
      for (const field of this.root.querySelectorAll(FIELDS)) {
        field.sent = valueOf(field);
        if (field.name in changes) field.served = null;
      }
      this.movedMeanwhile = {};
      try {
        if (upload) await this.post(...upload);
        const [early, question] = [this.early, this.question(changes)];
        this.early = null;
        const view = (early?.question === question && (await early.view)) || (await this.view(question));
        this.views.classList.remove("stale");
        if (this.failed || Object.keys(asked).length) this.report(null);
        this.show(view, changes);
      } catch (error) {
        this.views.classList.toggle("stale", !upload);
        const unsent = [asked, ...this.waiting.splice(0)];
        this.report(error, error.isFinal ? null : () => unsent.forEach((each) => this.ask(each)));
        if (this.polling) this.poll = setTimeout(() => this.ask({}), 5 * POLL_MILLISECONDS);
      }
    }
    clearInterval(fading);
    this.views.classList.remove("late");
    this.sending = this.views.ariaBusy = false;
  }

  // A closing mark is mostly followed by Enter, so the server may as well start. Nothing is shown before it.
  askEarly(field) {
    if (this.sending || this.sendingEarly || this.viewer.state.tab !== "translate") return;
    const question = this.question(this.changesWith(field));
    const view = this.view(question).catch(() => null); // Enter then asks again, and reports what goes wrong
    this.early = { question, view };
    view.then((each) => each && !this.sending && this.viewer.drawing.prepare(each.charts, [each.state.step]));
    this.sendingEarly = view.finally(() => (this.sendingEarly = null));
  }

  question(changes) {
    return JSON.stringify({ state: this.viewer.state, changes });
  }

  async view(question) {
    return (await this.post("view", question)).json();
  }

  async post(path, body) {
    const headers = { "X-Visitor": kept.s2sVisitor ?? "" };
    if (typeof body === "string") headers["Content-Type"] = "application/json";
    const response = await fetch(`s2s/${path}`, { method: "POST", body, headers }).catch(() => {
      throw new Error("The server cannot be reached. What you see below is from before.");
    });
    if (response.ok) return response;
    const { detail } = await response.json().catch(() => ({}));
    const message = typeof detail === "string" ? detail : `The server could not answer (status ${response.status}).`;
    throw Object.assign(new Error(message), { isFinal: response.status < 500 });
  }

  report(error, retry = null) {
    this.failed = Boolean(retry);
    this.trouble.hidden = !error;
    this.trouble.firstChild.textContent = error?.message ?? "";
    Object.assign(this.trouble.lastChild, { hidden: !retry, onclick: retry });
  }

  show(view, changes) {
    const isRefresh = Object.keys(changes).length === 0;
    if (view.state.tab === "train") kept.s2sVisitor ??= [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
    if (isRefresh && this.polling) delete view.regions.alert;
    this.query = new URLSearchParams(view.query);
    this.isPrivate = view.private;
    this.viewer.show(view);
    if (isRefresh && Object.keys(this.movedMeanwhile ?? {}).length) this.viewer.change(this.movedMeanwhile);
    this.writeAddress(NEW_HISTORY_ENTRY.some((key) => key in changes));
    this.guideTheEye(changes);
    this.polling = view.poll;
    if (view.poll) this.poll = setTimeout(() => this.ask({}), POLL_MILLISECONDS);
  }

  onLocalChange(changes) {
    Object.assign(this.movedMeanwhile ?? {}, changes);
    for (const [key, value] of this.isPrivate ? [] : Object.entries(changes)) {
      if (value === "") this.query.delete(key);
      else this.query.set(key, value);
    }
    this.writeAddress(false);
  }

  writeAddress(isNewEntry) {
    const query = new URLSearchParams(this.query);
    if (this.theme) query.set("__theme", this.theme);
    const entry = { view: { ...this.viewer.state }, private: this.isPrivate };
    // Changing the address can take longer than a frame, so it waits until the view is on screen.
    afterPaint(() => {
      try {
        history[isNewEntry ? "pushState" : "replaceState"](entry, "", query.size ? `?${query}` : location.pathname);
      } catch {
        // Safari allows only so many changes a second. The next one makes up for it.
      }
    });
    // A Space shows the page in a frame, and mirrors this message in its own address.
    if (location.hostname.endsWith(".hf.space")) parent.postMessage({ queryString: `?${this.query}` }, "https://huggingface.co");
  }

  guideTheEye(changes) {
    const panel = (name) => this.root.querySelector(`[data-panel="${name}"]`);
    const lit = panel(this.root.querySelector("[data-highlight]")?.dataset.highlight);
    for (const node of this.root.querySelectorAll(".spotlight")) node.classList.remove("spotlight");
    lit?.classList.add("spotlight");
    let target = null;
    if (["lesson", "page", "reveal"].some((key) => key in changes)) target = lit;
    else if (changes.detail) target = panel("detail");
    else if ("tab" in changes || ("detail" in changes && "text" in changes)) target = this.root.firstElementChild;
    else if (changes.do === "train") target = panel("training");
    target?.scrollIntoView({ block: target.offsetHeight > innerHeight - 80 ? "start" : "nearest" });
  }

  setTheme(theme) {
    document.body.classList.toggle("dark", theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
  }

  // A field's change takes along whatever else was typed in its form.
  changesWith(field) {
    const others = [...(field.form?.querySelectorAll(FIELDS) ?? [])].filter((each) => valueOf(each) !== each.served);
    return Object.fromEntries([...others, field].map((each) => [each.name, valueOf(each)]));
  }

  sendField(field) {
    clearTimeout(this.typing);
    this.viewer.pause();
    this.ask(this.changesWith(field));
  }

  submit(event) {
    if (event.target.closest("dialog")) return;
    event.preventDefault();
    this.sendField(event.target.querySelector("textarea, input"));
  }

  keydown(event) {
    if (event.key === "Escape") this.root.querySelector(".menu").open = false;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    if (!event.target.matches("[data-enter-submits], input[name]:not([type])")) return;
    event.preventDefault();
    this.sendField(event.target);
  }

  change({ target }) {
    if (target.type === "file") this.upload(target, [...target.files]);
    else if (target.dataset.upload) this.upload(target, [new File([target.value], "The pasted text")]);
    else if (target.matches("select, [type=checkbox], [type=number], [data-live]")) this.sendField(target);
  }

  input({ target }) {
    if (target.type === "range") return this.sendField(target);
    if (target.matches("#source textarea") && /[.!?]$/.test(target.value)) return this.askEarly(target);
    if (!target.matches("[data-live], textarea[data-upload]")) return;
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.change({ target }), TYPING_MILLISECONDS);
  }

  // An upload waits in line with the changes, so that a click on Train cannot overtake its pairs.
  upload(field, files) {
    clearTimeout(this.typing);
    if (!files[0]?.size && field.type !== "file") return;
    const form = new FormData();
    for (const file of files) form.append("files", file);
    if (field.type === "file") field.value = "";
    this.ask({ upload: [field.dataset.upload, form] });
  }

  async click({ target }) {
    const { download, which, theme, copyLink } = target.closest("button")?.dataset ?? {};
    if (!target.closest(".menu > summary, [data-copy-link]")) this.root.querySelector(".menu").open = false;
    if (theme !== undefined) {
      kept.s2sTheme = document.body.classList.contains("dark") ? "light" : "dark";
      this.theme = null;
      this.setTheme(kept.s2sTheme);
      this.writeAddress(false);
    }
    if (copyLink !== undefined) this.copyLink(target);
    if (!download) return;
    try {
      const response = await this.post(`export/${download}`, this.question({ which }));
      const href = URL.createObjectURL(await response.blob());
      Object.assign(document.createElement("a"), { href, download: `${which ?? "s2s"}.${download}`.replaceAll(" ", "-") }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      this.report(error);
    }
  }

  async copyLink(button) {
    button.title ||= button.textContent;
    try {
      if (!this.isPrivate) await navigator.clipboard.writeText(new URL(`?${this.query}`, location));
      button.textContent = this.isPrivate ? "Links never name your own models" : "Copied";
    } catch {
      button.textContent = "Copy it from the address bar";
    }
    setTimeout(() => (button.textContent = button.title), 2000);
  }
}

const page = new Page(document.querySelector(".s2s"), JSON.parse(document.getElementById("first-view").textContent));
