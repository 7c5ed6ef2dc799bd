// Shows a view that Python rendered, and moves its selected step without asking anyone.
//
// The HTML says what depends on the view's state:
//   data-set="a=1&b=2"   a click makes these changes     data-step="3"    a click selects step 3
//   data-when="a=1"      shown only if so (data-unless)  data-at="3"      shown only at step 3
//   data-pressed="a=1"   looks pressed if so             data-range="1-4" shown at these (data-dim: dimmed)
//   data-values='[...]'  its text, step by step (data-tints: its --p)

const PLAY_MILLISECONDS = 1100;

class Viewer {
  // `ask(changes)` gets the changes that need a server; `onChange()` follows every redraw.
  constructor(root, { ask = () => {}, onChange = () => {} } = {}) {
    Object.assign(this, { root, ask, onChange, state: {}, charts: {}, steps: 0 });
    this.drawing = new Charts(root, (query) => this.act(query));
    root.addEventListener("click", (event) => this.onClick(event));
    document.addEventListener("keydown", (event) => this.onKey(event));
    for (const type of ["pointerover", "focusin"]) root.addEventListener(type, (event) => this.showTip(event.target));
    root.addEventListener("pointerover", (event) => this.prepareFor(event.target));
    new ResizeObserver(() => this.refresh()).observe(root);
    document.fonts.addEventListener("loadingdone", () => this.refresh()); // text rewraps, which resizes the charts
    new MutationObserver(() => this.refresh()).observe(document.body, { attributeFilter: ["class"] });
  }

  show({ state, regions, charts, steps }) {
    // A chart that has not changed stays the same object, so that what is drawn of it still counts.
    const kept = ([id, chart]) => [id, JSON.stringify(chart) === JSON.stringify(this.charts[id]) ? this.charts[id] : chart];
    Object.assign(this, { state, charts: Object.fromEntries(Object.entries(charts).map(kept)), steps });
    for (const [name, html] of Object.entries(regions)) {
      morph(this.root.querySelector(`[data-region="${name}"]`), html);
    }
    this.refresh();
  }

  all(selector) {
    return this.root.querySelectorAll(selector);
  }

  holds(query) {
    return [...new URLSearchParams(query)].every(([key, value]) => String(this.state[key] ?? "") === value);
  }

  act(query) {
    const changes = Object.fromEntries(new URLSearchParams(query));
    this.pause();
    const isLocal = ([key, value]) => key === "step" || key === "side" || (key === "memory" && value in this.charts);
    if (this.steps && Object.entries(changes).every(isLocal)) this.change(changes);
    else this.ask(changes);
  }

  change(changes) {
    if ("step" in changes) changes = { ...changes, step: Math.min(Math.max(+changes.step, 1), this.steps), word: "" };
    Object.assign(this.state, changes);
    this.refresh();
    this.onChange(changes);
  }

  refresh() {
    const step = +this.state.step;
    const within = (range) => step >= +range.split("-")[0] && step <= +range.split("-")[1];
    for (const node of this.all("[data-when]")) node.hidden = !this.holds(node.dataset.when);
    for (const node of this.all("[data-unless]")) node.hidden = this.holds(node.dataset.unless);
    for (const node of this.all("[data-at]")) node.hidden = +node.dataset.at !== step;
    for (const node of this.all("[data-range]")) node.hidden = !within(node.dataset.range);
    for (const node of this.all("[data-dim]")) node.classList.toggle("dim", within(node.dataset.dim));
    for (const node of this.all("[data-pressed]")) node.ariaPressed = this.holds(node.dataset.pressed);
    for (const node of this.all("[data-values]")) node.textContent = JSON.parse(node.dataset.values)[step - 1];
    for (const node of this.all("[data-tints]")) node.style.setProperty("--p", JSON.parse(node.dataset.tints)[step - 1]);
    for (const node of this.all("[data-step-number]")) node.textContent = step;
    for (const node of this.all("[data-step]")) {
      const selected = +node.dataset.step === step;
      node.ariaCurrent = selected ? "step" : null;
      for (const button of node.querySelectorAll("button")) button.tabIndex = selected ? 0 : -1;
    }
    this.keepSelectedRowsInSight();
    this.drawLinks();
    this.drawing.show(this.charts, step);
    this.prepareAround(step);
  }

  prepareAround(step) {
    const steps = Array.from({ length: this.steps }, (_, n) => this.steps - n); // of two as near, the later first
    this.drawing.prepare(this.charts, steps.toSorted((a, b) => Math.abs(a - step) - Math.abs(b - step)));
  }

  // The pointer comes to a token well before it clicks.
  prepareFor(target) {
    const step = target.closest("[data-step]")?.dataset.step;
    if (step) this.prepareAround(+step);
  }

  keepSelectedRowsInSight() {
    for (const row of this.all(".glance [aria-current]")) {
      const box = row.closest(".glance-scroll");
      const lowest = row.offsetTop + row.offsetHeight - box.clientHeight;
      box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), row.offsetTop);
    }
  }

  // Attention: a curve from each source token to the selected one, as strong as its weight.
  drawLinks() {
    const canvas = this.root.querySelector(".links");
    if (!canvas) return;
    const target = canvas.parentNode.querySelector("[data-links][aria-current]");
    const sources = canvas.parentNode.querySelectorAll(".encoder .token");
    const origin = canvas.getBoundingClientRect();
    const curves = JSON.parse(target?.dataset.links ?? "[]").map((weight, n) => {
      const [from, to] = [sources[n], target].map((node) => node.getBoundingClientRect());
      const [x0, x1] = [from, to].map((box) => box.x + box.width / 2 - origin.x);
      const sameRow = Math.abs(from.top - to.top) < 10;
      const [y0, y1] = [(sameRow ? from.top : from.bottom) - origin.y, to.top - origin.y];
      const bend = sameRow ? y1 - 24 : (y0 + y1) / 2;
      const path = `M${x0} ${y0}C${x0} ${bend} ${x1} ${bend} ${x1} ${y1}`;
      return weight < 0.03 ? "" : `<path d="${path}" stroke-width="${0.8 + 3.5 * weight}" opacity="${0.2 + 0.7 * weight}"/>`;
    });
    canvas.innerHTML = curves.join("");
  }

  move(name) {
    const wasPlaying = Boolean(this.timer);
    this.pause();
    const step = +this.state.step;
    if (name !== "play") return this.change({ step: { first: 1, back: step - 1, on: step + 1, last: this.steps }[name] });
    if (wasPlaying) return;
    if (step >= this.steps || !this.hasPlayed) this.change({ step: 1 });
    this.hasPlayed = true;
    this.root.classList.add("playing");
    this.timer = setInterval(() => {
      this.change({ step: +this.state.step + 1 });
      if (this.state.step >= this.steps) this.pause();
    }, PLAY_MILLISECONDS);
  }

  pause() {
    this.timer = clearInterval(this.timer);
    this.root.classList.remove("playing");
  }

  onClick({ target }) {
    const { set, move, tool } = target.closest("[data-set], [data-move], [data-tool]")?.dataset ?? {};
    const stepNode = target.closest("[data-step]");
    // The first click in a row selects its step; only then do the row's own buttons act.
    if (stepNode && !(stepNode.ariaCurrent && set)) this.act(`step=${stepNode.dataset.step}`);
    else if (set) this.act(set);
    else if (move) this.move(move);
    else if (tool) {
      const { chart, title } = target.closest("[data-chart]").dataset;
      if (tool === "table") showTable(this.root, title, numbersOf(this.drawing.plot(chart)));
      else savePicture(this.drawing.plot(chart), tool, title);
    }
  }

  onKey(event) {
    if (event.key === "Escape") this.showTip(null);
    const move = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
    const elsewhere = event.target.closest("input, textarea, select, dialog") || event.altKey || event.metaKey;
    if (!move || elsewhere || !this.steps) return;
    event.preventDefault();
    this.move(move);
  }

  showTip(node) {
    this.tip?.remove();
    if (!node?.dataset?.tip) return;
    this.tip = Object.assign(document.createElement("div"), { className: "tip", role: "tooltip", textContent: node.dataset.tip });
    this.root.append(this.tip);
    const box = node.getBoundingClientRect();
    const origin = this.root.getBoundingClientRect();
    this.tip.style.left = `${Math.max(4, Math.min(box.left - origin.left, origin.width - this.tip.offsetWidth - 4))}px`;
    this.tip.style.top = `${box.bottom - origin.top + 6}px`;
  }
}
