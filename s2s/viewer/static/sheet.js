// Draws a figure that Python specified, and reports clicks on it.

const PLOT_CONFIG = { displayModeBar: false, showSendToCloud: false, typesetMath: false, doubleClick: false, showAxisDragHandles: false };
const COLOR_KEY = /color|shadow/;

function darkened(value, isColor = false) {
  if (typeof value === "string") {
    return isColor ? value.replace(/#[0-9a-f]{6}/g, (light) => DARK_FOR_LIGHT[light] ?? light) : value;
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

const setsOnlyShapes = (patch) => !patch || (!patch.data && Object.keys(patch.layout).join() === "shapes");

// One Plotly plot. What it shows is a picture: { chart, step, dark, width, height }.
class Sheet {
  constructor(onAction) {
    this.node = document.createElement("div");
    this.onAction = onAction;
  }

  // At whichever step.
  showsChartOf(picture) {
    return ["chart", "dark", "width", "height"].every((key) => this.picture?.[key] === picture[key]);
  }

  // Whether it shows the picture, but perhaps for the shapes that mark the step.
  isReadyFor(picture) {
    if (!this.showsChartOf(picture)) return false;
    const [own, wanted] = [this.picture, picture].map(({ chart, step }) => chart.steps[step]);
    return own === wanted || [own, wanted].every(setsOnlyShapes);
  }

  draw(picture) {
    const { chart, step, dark, width, height } = picture;
    const [before, isReady] = [this.picture, this.isReadyFor(picture)];
    this.picture = picture;
    if (isReady && chart.steps[step] === chart.steps[before.step]) return;
    if (before?.chart !== chart || before.dark !== dark) this.base = dark ? darkened(chart.figure) : chart.figure;
    const patch = (dark ? darkened(chart.steps[step]) : chart.steps[step]) ?? {};
    const layout = copied({ ...this.base.layout, ...patch.layout, width, height });
    if (isReady) return Plotly.relayout(this.node, { shapes: layout.shapes ?? [] }); // `react` would check every trace
    const data = this.base.data.map((trace, n) => ({ ...trace, ...patch.data?.[n] }));
    Plotly.react(this.node, data, layout, before ? undefined : PLOT_CONFIG);
    if (!before) this.listen();
  }

  // The last of the step's shapes, if it has any.
  stepMark() {
    const shapes = this.picture.chart.steps[this.picture.step]?.layout?.shapes;
    return shapes && this.node.querySelector(`.shapelayer [data-index="${shapes.length - 1}"]`);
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

  forgetPointer() {
    Plotly.Fx.unhover(this.node);
    this.node.classList.remove("clickable");
  }
}
