// Draws the figures that Python specified, and reports clicks on them.

const PLOT_CONFIG = { displayModeBar: false, showSendToCloud: false, typesetMath: false, doubleClick: false, showAxisDragHandles: false };
const COLOR_KEY = /color|shadow/;

function darkened(value, isColor = false) {
  if (typeof value === "string") {
    return isColor ? value.replace(/#[0-9a-f]{6}/, (light) => DARK_FOR_LIGHT[light] ?? light) : value;
  }
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) {
    const holdsObjects = value[0]?.constructor === Object;
    return isColor || holdsObjects ? value.map((each) => darkened(each, isColor)) : value;
  }
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, darkened(each, COLOR_KEY.test(key))]));
}

// Plotly writes into a layout, so it gets a copy. Lists of plain values are shared, since it
// takes a new list for new data and redraws everything.
function copied(value) {
  if (value?.constructor === Object) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copied(each)]));
  return Array.isArray(value) && value[0]?.constructor === Object ? value.map(copied) : value;
}

// One chart's plot. It outlives the HTML around it, since Plotly redraws faster than it starts.
class Plot {
  constructor(onAction) {
    this.node = document.createElement("div");
    this.onAction = onAction;
  }

  draw(holder, chart, step, dark) {
    if (this.node.parentNode !== holder) holder.replaceChildren(this.node);
    const { clientWidth: width, clientHeight: height } = holder;
    const patch = chart.steps[step];
    const wanted = [chart, patch, dark, width, height];
    if (!width || !height || this.drawn?.every((each, n) => each === wanted[n])) return null;
    if (this.drawn?.[0] !== chart || this.drawn[2] !== dark) this.base = dark ? darkened(chart.figure) : chart.figure;
    const isNew = !this.drawn;
    this.drawn = wanted;
    const changes = (dark ? darkened(patch) : patch) ?? {};
    const data = this.base.data.map((trace, n) => ({ ...trace, ...changes.data?.[n] }));
    const layout = copied({ ...this.base.layout, ...changes.layout, width, height });
    // Sizes are read for all charts before any is drawn, so that the browser lays out once.
    return () => {
      Plotly.react(this.node, data, layout, isNew ? PLOT_CONFIG : undefined);
      if (isNew) this.listen();
    };
  }

  listen() {
    const actionOf = ({ points: [point] }) => {
      const [row, column] = Array.isArray(point.pointNumber) ? point.pointNumber : [];
      const meta = point.data.meta;
      if (meta?.cells) return row === column ? null : `${meta.cells}=${row}.${column}`;
      return point.customdata || meta?.rows?.[row] || meta?.columns?.[column];
    };
    this.node.on("plotly_click", (event) => actionOf(event) && this.onAction(actionOf(event)));
    this.node.on("plotly_hover", (event) => this.node.classList.toggle("clickable", Boolean(actionOf(event))));
    this.node.on("plotly_unhover", () => this.node.classList.remove("clickable"));
  }

  save(format, title) {
    const { width, height } = this.node.layout;
    const filename = title.toLowerCase().replace(/[^a-z0-9]+/g, "-");
    return Plotly.downloadImage(this.node, { format, width, height, filename, scale: format === "png" ? 3 : 1 });
  }

  // The numbers as they are drawn now: rows of cells, the first row the column names.
  numbers() {
    const { data, layout } = this.node;
    const nameOn = (axis, value) => axis?.ticktext?.[axis.tickvals.indexOf(value)] ?? value;
    const grid = data.find((trace) => trace.type === "heatmap");
    if (grid) {
      const columns = grid.z[0]?.map((_, n) => nameOn(layout.xaxis, n + (grid.x0 ?? 0))) ?? [];
      return [["", ...columns], ...grid.z.map((row, n) => [nameOn(layout.yaxis, n), ...row])];
    }
    const titleOf = (axis) => axis?.title?.text ?? "";
    const traces = data.filter((trace) => trace.hoverinfo !== "skip");
    const rows = traces.flatMap((trace) =>
      trace.x.map((x, n) => [trace.hovertext?.[n] ?? trace.name ?? "", nameOn(layout.xaxis, x), nameOn(layout.yaxis, trace.y[n])]),
    );
    return [["", titleOf(layout.xaxis), titleOf(layout.yaxis)], ...rows];
  }
}

function showTable(root, title, rows) {
  const unescaped = (label) =>
    String(label ?? "").replace(/<br>/g, " ").replace(/<[^>]*>/g, "").replace(/&lt;/g, "<").replace(/&gt;/g, ">").replace(/&amp;/g, "&");
  const dialog = root.appendChild(document.createElement("dialog"));
  dialog.innerHTML = `<form method="dialog"><h2></h2><button class="chip">Close</button></form>
    <div class="scroll" tabindex="0"><table class="numbers"></table></div>`;
  dialog.querySelector("h2").textContent = dialog.ariaLabel = title;
  rows.forEach((cells, row) => {
    const line = dialog.querySelector("table").insertRow();
    cells.forEach((cell, column) => {
      const isName = (row === 0 || column === 0) && cell !== "";
      line.appendChild(document.createElement(isName ? "th" : "td")).textContent = unescaped(cell);
    });
  });
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}
