// Keeps a view's charts drawn. Plotly takes longer than a frame, so what is likely to come next is drawn out of sight.

const STEPS_AHEAD = 32; // all those of most sentences

const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

// Unlike scrollIntoView, this never moves the page.
function centreIfCutOff(mark, scroller) {
  if (!mark) return;
  const [inner, outer] = [mark, scroller].map((node) => node.getBoundingClientRect());
  const shift = (start, end, size) => {
    const [before, after] = [inner[start] - outer[start], inner[end] - outer[end]];
    return (before < 0 || after > 0) && 2 * inner[size] < outer[size] ? (before + after) / 2 : 0;
  };
  scroller.scrollBy(shift("left", "right", "width"), shift("top", "bottom", "height"));
}

// One chart's sheets. They outlive the HTML around them, since Plotly redraws faster than it starts.
class Pad {
  constructor(onAction) {
    Object.assign(this, { onAction, top: new Sheet(onAction), spares: [] }); // the least recently wanted last
  }

  show(holder, picture) {
    const ready = this.spares.find((sheet) => sheet.isReadyFor(picture));
    if (ready && !this.top.isReadyFor(picture)) {
      this.top.forgetPointer();
      this.spares = [this.top, ...this.spares.filter((sheet) => sheet !== ready)];
      this.top = ready;
    }
    if (this.top.node.parentNode !== holder) holder.replaceChildren(this.top.node);
    this.top.draw(picture);
  }

  // Whether there was anything to draw.
  prepare(chart, step) {
    const picture = { ...this.top.picture, chart, step };
    if (this.top.isReadyFor(picture)) return false;
    const ready = this.spares.find((sheet) => sheet.isReadyFor(picture));
    const spare = ready ?? this.spareFor(picture);
    this.spares = [spare, ...this.spares.filter((sheet) => sheet !== spare)];
    if (!ready) spare.draw(picture);
    return !ready;
  }

  spareFor(picture) {
    const outdated = this.spares.findLast((sheet) => !sheet.showsChartOf(picture));
    return outdated ?? (this.spares.length < STEPS_AHEAD ? new Sheet(this.onAction) : this.spares.at(-1));
  }
}

class Charts {
  constructor(root, onAction) {
    Object.assign(this, { root, onAction, pads: new Map(), inSight: [] });
  }

  show(charts, step) {
    if (!window.Plotly) return; // the text is shown while it loads
    const dark = Boolean(this.root.closest(".dark"));
    // Sizes are read for all charts before any is drawn, so that the browser lays out once.
    const places = [...this.root.querySelectorAll("[data-chart]")].flatMap((node) => {
      const [id, holder] = [node.dataset.chart, node.querySelector(".chart-plot")];
      const { clientWidth: width, clientHeight: height } = holder;
      const scrolls = width > holder.parentNode.clientWidth || height > holder.parentNode.clientHeight;
      return width && height ? { id, holder, scrolls, picture: { chart: charts[id], step, dark, width, height } } : [];
    });
    this.inSight = places.map(({ id }) => id);
    for (const { id, holder, scrolls, picture } of places) {
      if (!this.pads.has(id)) this.pads.set(id, new Pad(this.onAction));
      const pad = this.pads.get(id);
      const hasMoved = pad.top.picture?.step !== step || pad.top.picture.chart !== picture.chart;
      pad.show(holder, picture);
      if (scrolls && hasMoved) centreIfCutOff(pad.top.stepMark(), holder.parentNode);
    }
  }

  // One chart a task, so that a key or a click can come between. A later call replaces this one.
  async prepare(charts, steps) {
    const jobs = steps.slice(0, STEPS_AHEAD).flatMap((step) => this.inSight.filter((id) => id in charts).map((id) => [id, step]));
    this.jobs = jobs;
    await new Promise(afterPaint);
    while (this.jobs === jobs && jobs.length) {
      const [id, step] = jobs.shift();
      if (this.pads.get(id).prepare(charts[id], step)) await new Promise((resolve) => setTimeout(resolve));
    }
  }

  stopPreparing() {
    this.jobs = [];
  }

  plot(id) {
    return this.pads.get(id).top.node;
  }
}
