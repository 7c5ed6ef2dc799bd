// What a chart's buttons do: save it as a picture, or show its numbers.

function savePicture(plot, format, title) {
  const { width, height } = plot.layout;
  const filename = title.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return Plotly.downloadImage(plot, { format, width, height, filename, scale: format === "png" ? 3 : 1 });
}

// The numbers as they are drawn now: rows of cells, the first row the column names.
function numbersOf({ data, layout }) {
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
