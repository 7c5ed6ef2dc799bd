// Keeps a view's charts drawn. Plotly takes longer than a frame, so what is likely to come next is drawn out of sight.

const SHEETS = 3; // for the selected step, the next and the one before

const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

// One chart's sheets. They outlive the HTML around them, since Plotly redraws faster than it starts.
class Pad {
  constructor(onAction) {
    [this.top, ...this.spares] = Array.from({ length: SHEETS }, () => new Sheet(onAction)); // the least recently wanted last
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

  prepare(chart, step) {
    const picture = { ...this.top.picture, chart, step };
    if (this.top.isReadyFor(picture)) return;
    const spare = this.spares.find((sheet) => sheet.isReadyFor(picture)) ?? this.spares.at(-1);
    this.spares = [spare, ...this.spares.filter((sheet) => sheet !== spare)];
    spare.draw(picture);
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
      return width && height ? { id, holder, picture: { chart: charts[id], step, dark, width, height } } : [];
    });
    this.inSight = places.map(({ id }) => id);
    for (const { id, holder, picture } of places) {
      if (!this.pads.has(id)) this.pads.set(id, new Pad(this.onAction));
      this.pads.get(id).show(holder, picture);
    }
  }

  // One chart a task, so that a key or a click can come between. A later call replaces this one.
  async prepare(charts, steps) {
    const jobs = steps.flatMap((step) => this.inSight.filter((id) => id in charts).map((id) => [id, step]));
    this.jobs = jobs;
    await new Promise(afterPaint);
    while (this.jobs === jobs && jobs.length) {
      const [id, step] = jobs.shift();
      this.pads.get(id).prepare(charts[id], step);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  plot(id) {
    return this.pads.get(id).top.node;
  }
}
